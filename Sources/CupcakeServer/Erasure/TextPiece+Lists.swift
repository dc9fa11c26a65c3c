import Journal
import Posix

/// What a piece of a journal's text says about lists of favorites.
extension TextPiece {
    /// A record that names a list has two of these, so that damage to one does not hide it.
    private static let labels = [#""user":"#, #""resort":"#, #""favoritesSynced""#, #""erasedList""#].map {
        Array($0.utf8)
    }

    /// False if the text has no record that names a list or erases one. It is much quicker than reading the records.
    static func mayBeAboutList(_ text: [UInt8]) -> Bool { labels.contains { text.offset(of: $0) != nil } }
}
