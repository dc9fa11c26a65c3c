/// A null-terminated text with a line for each built-in file, which has the file's path in double quotes.
extern const unsigned char *_Nonnull const page_file_list;
/// The text of each file in the list, one after the other, each ended by a null.
extern const unsigned char *_Nonnull const page_file_texts;
/// The number of bytes in `page_file_texts`.
extern const long page_file_texts_size;
