// MinGW's std::filesystem::path gives its text as UTF-8, but reads text with the function below, which knows
// only the C locale. Linked into a program, this definition takes the place of the library's.
#include <locale>

#include "model/base/windows/handle.h"

std::codecvt_base::result std::codecvt<wchar_t, char, std::mbstate_t>::do_in(
    state_type& /*state*/, const char* from, const char* fromEnd, const char*& fromNext, wchar_t* to,
    wchar_t* toEnd, wchar_t*& toNext) const {
    // UTF-16 never takes more units than UTF-8 takes bytes.
    const bool fits = toEnd - to >= fromEnd - from;
    const int size = fits ? static_cast<int>(fromEnd - from) : 0;
    fromNext = from + size;
    toNext = to + MultiByteToWideChar(CP_UTF8, 0, from, size, to, size);
    return fits ? ok : partial;
}
