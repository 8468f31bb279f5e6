// Every byte of the program and of its external weights, once, as a tree.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/base/progress.h"
#include "model/queries/filter.h"
#include "model/queries/subject.h"

namespace etscope {

class Profile;

enum class SizeArrangement { ByModule, ByPart };

struct SizeNode {
    /// What it adds to its parent's name, and its whole name.
    std::string title;
    std::string name;
    std::int64_t bytes = 0;
    /// Of its largest weight: `float32 512x512x3x3 in named data`.
    std::string detail;
    /// What reads that weight: a backend's id, or empty for a CPU kernel. Absent if nothing is known to.
    std::optional<std::string> reader;
    /// That weight seems to repeat another.
    bool isCopy = false;
    bool inferred = false;
    std::optional<Subject> subject;
    std::size_t parent = 0;
    /// Largest first. Their bytes sum to its own.
    std::vector<std::size_t> children;
};

struct SizeTree {
    /// The root comes first.
    std::vector<SizeNode> nodes;
    /// Which module has the largest weights, and how much seems to be stored twice. May be empty.
    std::string summary;
};

/// Of the filter, only the folding of layers counts, and the method for what a node selects.
SizeTree sizeTree(const Profile& profile, SizeArrangement arrangement, const Filter& filter,
                  const Progress& progress);

}  // namespace etscope
