import CupcakeValues
import JSON
import Sodium

package struct PutImage: Operation {
    package static let name = OperationName.imagesPut
    package static let permission = Permission.changeSettings
    package static let workload = Workload.change

    package let image: Image

    package init(_ image: Image) { self.image = image }

    package init?(_ reader: inout RequestReader) {
        guard let text: String = reader.fields.required("data") else { return nil }
        guard let bytes = Sodium.decode(base64: text.filter { !$0.isNewline }) else {
            reader.fields.fault("data", .badFormat, "must be the file's bytes in base64, with nothing before them")
            return nil
        }
        guard bytes.count <= Image.largestSize else {
            reader.fields.fault("data", .tooLong, "is over \(Image.largestSize >> 10) KiB; make the picture smaller")
            return nil
        }
        guard let image = Image(bytes) else {
            reader.fields.fault("data", .badFormat, "must be a JPEG, PNG or WebP picture; save it as one of those")
            return nil
        }
        self.image = image
    }

    package func writeArguments(to writer: inout JSONWriter) { writer.member("data", Sodium.base64(image.data)) }

    package struct Reply: ReplyBody {
        package let id: String

        package init(id: String) { self.id = id }

        package init?(json: JSON) {
            guard let id = json["image"]?.string else { return nil }
            self.id = id
        }

        package func writeMembers(to writer: inout JSONWriter) { writer.member("image", id) }
    }
}

package struct GetImage: Operation {
    package typealias Reply = Image

    package static let name = OperationName.imagesGet
    package static let permission = Permission.browse
    package static let workload = Workload.read

    package let id: String

    package init(id: String) { self.id = id }

    package init?(_ reader: inout RequestReader) {
        guard let id: String = reader.fields.required("image") else { return nil }
        self.id = id
    }

    package func writeArguments(to writer: inout JSONWriter) { writer.member("image", id) }
}

extension Image: ReplyBody {
    package init?(json: JSON) {
        guard let bytes = json["data"]?.string.flatMap(Sodium.decode(base64:)) else { return nil }
        self.init(bytes)
    }

    package func writeMembers(to writer: inout JSONWriter) {
        writer.member("type", type)
        writer.member("data", Sodium.base64(data))
    }
}
