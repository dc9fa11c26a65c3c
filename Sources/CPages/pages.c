// To build a file into the program, add a line for it to files.h.
// The compiler counts each embedded file as a dependency of this one, so editing a page triggers a rebuild.
#include "pages.h"

#pragma clang diagnostic ignored "-Wc23-extensions"

static const unsigned char list[] = {
#embed "files.h" suffix(, 0)
};

static const unsigned char texts[] = {
#include "files.h"
};

const unsigned char *const page_file_list = list;
const unsigned char *const page_file_texts = texts;
const long page_file_texts_size = sizeof texts;
