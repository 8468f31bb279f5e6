#pragma once

#include <string_view>
#include <vector>

namespace etscope {

class Page;
class WindowState;

struct PageEntry {
    /// The name of its main report, where it has one.
    std::string_view id;
    std::string_view title;
    /// The caption above its tab and its neighbours'.
    std::string_view group;
    std::string_view shortcut;
    /// What it answers, for the tab's tooltip.
    std::string_view summary;
    /// Called when the page is first shown. The window takes ownership.
    Page* (*make)(WindowState&) = nullptr;
    /// Other reports that WindowState::reveal finds here.
    std::vector<std::string_view> reports;
};

/// In the order of their tabs.
std::vector<PageEntry> allPages();

}  // namespace etscope
