import CZlib

/// The bytes in gzip's format. Nil if zlib has no memory for that.
package func gzip(_ plain: [UInt8]) -> [UInt8]? {
    var stream = z_stream()
    // Adding 16 to the window's bits asks for gzip's header in place of zlib's own.
    let status = deflateInit2_(
        &stream, Z_BEST_COMPRESSION, Z_DEFLATED, 15 + 16, 8, Z_DEFAULT_STRATEGY, ZLIB_VERSION,
        Int32(MemoryLayout<z_stream>.size))
    guard status == Z_OK else { return nil }
    defer { deflateEnd(&stream) }
    var (input, output) = (plain, [UInt8](repeating: 0, count: Int(deflateBound(&stream, uLong(plain.count)))))
    let outcome = input.withUnsafeMutableBufferPointer { input in
        output.withUnsafeMutableBufferPointer { output in
            (stream.next_in, stream.avail_in) = (input.baseAddress, uInt(input.count))
            (stream.next_out, stream.avail_out) = (output.baseAddress, uInt(output.count))
            return deflate(&stream, Z_FINISH)
        }
    }
    return outcome == Z_STREAM_END ? Array(output.prefix(Int(stream.total_out))) : nil
}
