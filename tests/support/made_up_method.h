// Builds a method of a record node by node, and of a program instruction by instruction.
#pragma once

#include <string>
#include <vector>

#include "model/records/bundle.h"

namespace etscope::test {

class MadeUpMethod {
public:
    explicit MadeUpMethod(const std::string& name = "forward")
        : record{.name = name}, program{.name = name} {}

    RecordedMethod record;
    ProgramMethod program;

    /// Adds a node that reads the results of the nodes at `inputs`, and is named as export would name it.
    MadeUpMethod& node(const std::string& op, int handle, const std::string& module,
                       const std::vector<int>& inputs = {});
    /// Each adds an instruction, which reads the results of the instructions at `inputs`. Handle 0 is none.
    MadeUpMethod& kernel(const std::string& op, int handle, const std::vector<int>& inputs = {});
    MadeUpMethod& delegate(const std::string& backend, const std::vector<int>& handles);

private:
    void add(Instruction instruction, const std::vector<int>& inputs);
};

Bundle recordBundle(const std::vector<MadeUpMethod>& methods);

}  // namespace etscope::test
