#include "app/cli/record/target.h"

namespace etscope {
namespace {

class LocalTarget : public Target {
public:
    LocalTarget(std::filesystem::path folder, const Progress& progress)
        : folder_(std::move(folder)), progress_(progress) {
        std::filesystem::create_directory(folder_);
    }

    std::string name() const override { return "this computer"; }

    std::string send(const std::filesystem::path& file, const std::string& name) override {
        // Not every file system has links.
        std::error_code noLink;
        std::filesystem::create_symlink(std::filesystem::absolute(file), folder_ / name, noLink);
        if (noLink) {
            std::filesystem::copy_file(file, folder_ / name);
        }
        return (folder_ / name).string();
    }

    void fetch(const std::string& name, const std::filesystem::path& file) override {
        if (std::filesystem::exists(folder_ / name)) {
            std::filesystem::rename(folder_ / name, file);
        }
    }

    ProcessResult run(std::vector<std::string> command) override {
        if (const std::filesystem::path program = command.front(); program.has_parent_path()) {
            command.front() = std::filesystem::absolute(program).string();
        }
        return runProcess({.command = std::move(command), .folder = folder_}, progress_);
    }

private:
    std::filesystem::path folder_;
    const Progress& progress_;
};

}  // namespace

std::unique_ptr<Target> localTarget(const std::filesystem::path& scratch, const Progress& progress) {
    return std::make_unique<LocalTarget>(scratch / "target", progress);
}

}  // namespace etscope
