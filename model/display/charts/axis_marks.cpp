#include "model/display/charts/axis_marks.h"

#include <cmath>

namespace etscope {

double roundStep(double minimum) {
    const double power = std::pow(10.0, std::floor(std::log10(minimum)));
    for (const double multiple : {1.0, 2.0, 5.0}) {
        if (multiple * power >= minimum) {
            return multiple * power;
        }
    }
    return 10 * power;
}

std::vector<double> linearMarks(Viewport range, double minimumStep) {
    const double step = roundStep(minimumStep);
    const double first = std::ceil(range.from / step);
    const int count = static_cast<int>(std::floor(range.to / step) - first) + 1;
    std::vector<double> marks;
    marks.reserve(count);
    for (int mark = 0; mark < count; ++mark) {
        marks.push_back((first + mark) * step);
    }
    return marks;
}

std::vector<double> atLeastTwoMarks(Viewport range, double minimumStep) {
    const std::vector<double> marks = linearMarks(range, minimumStep);
    // Away from the ends, where labels have no room.
    const double fine = roundStep(minimumStep / 5);
    const double apart = std::ceil(minimumStep / fine) * fine;
    const double low = std::round((range.from + range.to - apart) / 2 / fine) * fine;
    const bool bothFit = low >= range.from && low + apart <= range.to;
    return marks.size() < 2 && bothFit ? std::vector{low, low + apart} : marks;
}

std::vector<double> logMarks(Viewport range, int most) {
    const auto marksAt = [range](const std::vector<double>& multiples, int stride) {
        std::vector<double> marks;
        for (int power = static_cast<int>(std::floor(std::log10(range.from))); power <= std::log10(range.to);
             power += stride) {
            for (const double multiple : multiples) {
                const double mark = multiple * std::pow(10.0, power);
                if (mark >= range.from && mark <= range.to) {
                    marks.push_back(mark);
                }
            }
        }
        return marks;
    };
    std::vector<double> marks = marksAt({1, 2, 5}, 1);
    for (int stride = 1; std::ssize(marks) > most; ++stride) {
        marks = marksAt({1}, stride);
    }
    return marks;
}

}  // namespace etscope
