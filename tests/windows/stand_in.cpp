// The child process of the tests on Windows, where no shell script can play one. Its first word is its job.
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

#include <windows.h>

int main(int argc, char** argv) {
    const std::vector<std::string> words(argv + 1, argv + argc);
    const std::string& job = words.at(0);
    if (job == "echo") {
        for (const std::string& word : words) {
            std::cout << word << '\n';
        }
    } else if (job == "cat") {
        std::cout << std::cin.rdbuf();
        std::cerr << std::filesystem::current_path().filename().string();
        return 7;
    } else if (job == "sleep") {
        std::cout << "asleep" << std::endl;
        std::this_thread::sleep_for(std::chrono::hours(1));
    } else if (job == "crash") {
        ExitProcess(STATUS_ACCESS_VIOLATION);
    } else if (job == "--help") {
        std::cout << "-model_path\n-num_executions\n-etdump_path\n-inputs\n-method_name\n";
    } else {
        // As an executor_runner, it replays a dump.
        for (const std::string& word : words) {
            if (word.starts_with("--etdump_path=")) {
                std::filesystem::copy_file(std::getenv("STAND_IN_DUMP"), word.substr(word.find('=') + 1));
            }
        }
    }
}
