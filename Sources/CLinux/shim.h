// Linux calls that Swift's Glibc module leaves out.
#include <iconv.h>
#include <malloc.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <sys/fsuid.h>
#include <sys/signalfd.h>
#include <sys/statvfs.h>
#include <wchar.h>

extern int syncfs(int descriptor);
extern int wcwidth(wchar_t character);

// Swift does not let concurrent code read a C variable.
static inline const char *_Nonnull program_name(void) {
    extern char *program_invocation_short_name;
    return program_invocation_short_name;
}
