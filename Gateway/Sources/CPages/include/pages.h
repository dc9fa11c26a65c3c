/// A file that is built into the program, as text that ends in a zero.
struct page_file {
    const char *_Nonnull name;
    const unsigned char *_Nonnull text;
};

extern const struct page_file *_Nonnull const page_files;
extern const long page_file_count;
