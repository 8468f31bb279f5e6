#include "model/display/graph/layout/text_width.h"

#include <cmath>

namespace etscope {

double textWidth(std::string_view text, double fontSize) {
    constexpr std::string_view kNarrow = " .,:ijlftr()";
    constexpr std::string_view kWide = "mwMW+~#";
    double ems = 0;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        const bool continuesCharacter = (byte & 0xc0U) == 0x80U;
        ems += continuesCharacter                ? 0
               : kNarrow.find(c) != kNarrow.npos ? 0.36
               : kWide.find(c) != kWide.npos     ? 0.95
               : byte >= 0x80U                   ? 0.8
               : c >= 'A' && c <= 'Z'            ? 0.72
                                                 : 0.63;
    }
    return std::ceil(ems * fontSize);
}

}  // namespace etscope
