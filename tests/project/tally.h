#ifndef TALLY_H
#define TALLY_H

#define TALLY_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

/* The sum of the square roots of the numbers in `text`, worked out on a thread; -1 if a word is no number. */
TALLY_API double tally(const char *text);

int tally_read(const char *text, double *numbers, int most);

#ifdef __cplusplus
}
#endif

#endif
