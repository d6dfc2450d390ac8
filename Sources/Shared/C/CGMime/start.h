#include <gmime/gmime.h>

/// Initializes GMime, the first time that it is called.
void start_gmime(void);
