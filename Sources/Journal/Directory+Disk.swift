import Posix

extension File: DiskFile {}

extension Directory: Disk {
    package var location: String { path }

    package var locationCheck: LocationCheck {
        guard let atPath = FileStatus(of: path) else { return .moved }
        return (try? status())?.identity == atPath.identity ? .inPlace : .replaced
    }

    package func subdirectory(_ name: String) throws(SystemError) -> any Disk { try openDirectory(name) }

    package func open(_ path: String, _ mode: OpenMode) throws(SystemError) -> any DiskFile {
        try openFile(path, mode)
    }
}
