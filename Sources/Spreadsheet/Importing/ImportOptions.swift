import Parsing

/// What the user has said about a file to import.
package struct ImportOptions {
    /// `-` is standard input.
    package let path: String
    package var encoding: String?
    /// Which of a workbook's sheets to read.
    package var sheetName: String?
    package var rules: [ColumnRule] = []
    package var dateOrder: DateOrder?
    /// Makes every row a new order, once under this name.
    package var batch: String?
    /// Whether the row on this line is a new order, although it repeats or resembles one.
    package var isNew: (_ line: Int) -> Bool = { _ in false }

    package init(path: String) { self.path = path }
}
