#include "scheme/scheme.h"
bool suggest_srfi_64(const run_setting *setting, search_limits limits, proposal *found, sx_error *error) { (void)setting; (void)limits; (void)found; (void)error; return true; }
