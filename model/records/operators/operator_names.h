// A kernel is `aten::add.out` in a program, `add.out` in a dump and `aten.add.Tensor` in a graph.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "model/records/export_record.h"

namespace etscope {

std::string_view withoutNamespace(std::string_view kernel);

/// What is left of both names when a kernel implements a node's operator: `add`.
std::string_view kernelStem(std::string_view kernel);
std::string_view nodeStem(std::string_view op);
/// The same for a name in any of the three spellings.
std::string_view plainOperatorName(std::string_view op);

/// A convolution or a matrix product, in any of the three spellings.
bool isHeavyKernel(std::string_view op);

bool kernelImplements(std::string_view kernel, std::string_view nodeOp);

/// Those of `nodes` whose operator the kernel implements.
std::vector<NodeId> nodesRunBy(std::string_view kernel, const Graph& graph, std::span<const NodeId> nodes);

/// Such nodes borrow a neighbour's debug handle and claim the root module.
bool isQuantizeOp(std::string_view op);

/// `conv` for `output_conv@0`: the node after which QNN names a tensor. Empty for an id of another form.
std::string_view nodeNameInTensorId(std::string_view id);

/// Whether passes that run after the graph was recorded may insert this kernel or put it in a node's
/// place, so that its name says nothing about the record.
bool mayComeFromLowering(std::string_view kernel);

}  // namespace etscope
