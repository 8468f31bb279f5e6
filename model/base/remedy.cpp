#include "model/base/remedy.h"

#include <utility>

namespace etscope {

std::string plainAdvice(const Remedy& remedy) {
    return remedy.advice;
}

std::string messageOf(std::string_view cause, const Remedy& remedy, Wording wording) {
    const std::string words = wording(remedy);
    const char* joint = cause.ends_with('.') ? " " : "; ";
    return std::string(cause) + (words.empty() ? "" : joint) + words;
}

ActionNeeded::ActionNeeded(std::string cause, Remedy remedy)
    : Error(messageOf(cause, remedy, plainAdvice)), cause_(std::move(cause)), remedy_(std::move(remedy)) {}

std::string messageOf(const std::exception& error, Wording wording) {
    const auto* needed = dynamic_cast<const ActionNeeded*>(&error);
    return needed != nullptr ? messageOf(needed->cause(), needed->remedy(), wording) : error.what();
}

}  // namespace etscope
