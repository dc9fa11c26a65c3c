// Most files log or write JSON, so this module is imported once for all of them.
@_exported import ProgramSupport
