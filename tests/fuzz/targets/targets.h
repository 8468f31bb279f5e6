// What libFuzzer and the mutation test feed with damaged input.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/base/bytes.h"

namespace etscope::test {

struct FuzzTarget {
    std::string_view name;
    /// Throws Error to refuse the input. Any other exception is a fault.
    void (*run)(Bytes input) = nullptr;
    /// Inputs that `run` accepts, made from the fixtures.
    std::vector<std::string> (*seeds)() = nullptr;
};

FuzzTarget dumpTarget();
FuzzTarget logTarget();
FuzzTarget refusalsTarget();
FuzzTarget programTarget();
FuzzTarget recordTarget();
FuzzTarget pickleTarget();
FuzzTarget backendTarget();
FuzzTarget loaderTarget();
FuzzTarget sessionTarget();
FuzzTarget forgedSessionTarget();

inline std::vector<FuzzTarget> allFuzzTargets() {
    return {dumpTarget(),   logTarget(),     refusalsTarget(), programTarget(), recordTarget(),
            pickleTarget(), backendTarget(), loaderTarget(),   sessionTarget(), forgedSessionTarget()};
}

}  // namespace etscope::test
