// Linux calls that Swift's Glibc module leaves out.
#include <sys/eventfd.h>
#include <sys/file.h>
#include <sys/signalfd.h>

extern int syncfs(int descriptor);
