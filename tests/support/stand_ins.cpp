#include "tests/support/stand_ins.h"

#include <fmt/format.h>

namespace etscope::test {

std::string StandIns::script(std::string_view name, std::string_view body) const {
    std::filesystem::create_directories(folder_);
    // In a quoted document, no character means anything.
    writeFile(folder_ / name,
              fmt::format("#!/bin/sh\nread -r here <<'END'\n{}\nEND\nread -r fixtures <<'END'\n{}\nEND\n{}\n",
                          folder_.string(), fixture("").string(), body));
    std::filesystem::permissions(folder_ / name, std::filesystem::perms::owner_all);
    return (folder_ / name).string();
}

std::string StandIns::runner(std::string_view action, std::string_view flags) const {
    return script("executor_runner", fmt::format(R"sh(
if [ "$1" = --help ]; then printf '    -%s (What it does) type: string\n' {0}; exit 1; fi
printf '%s\n' "$@" >>"$here/arguments"
rm -rf "$here/seen"; cp -RL . "$here/seen"
method=large
for word; do
    flag=${{word%%=*}}
    case " {0} " in *" ${{flag#--}} "*) ;; *) echo "unknown command line flag $flag" >&2; exit 1 ;; esac
    case $flag in --etdump_path) output=${{word#*=}} ;; --method_name) method=${{word#*=}} ;; esac
done
dump=$fixtures/recordings/$method.etdp
{1}
cat "$dump" >"$output")sh",
                                                 flags, action));
}

std::string StandIns::python(std::string_view action) const {
    return script("python", fmt::format(R"sh(
rm -rf "$here/seen"; cp -R "$(dirname "$2")" "$here/seen"
printf 'etscope-release 1.6.0\netscope-threads 4\netscope-series 0\n'
dump=$fixtures/recordings/small.etdp
{}
cat "$dump" >"$4")sh",
                                        action));
}

void StandIns::adb() const {
    script("adb", R"sh(
if [ "$1 $2" != "-s phone" ] || [ -e "$here/unplugged" ]; then echo "adb: device '$2' not found" >&2; exit 1; fi
verb=$3
shift 3
case $verb in
    shell) sh -c "$*" ;;
    push | pull) cat "$1" >"$2" ;;
    *) exit 1 ;;
esac)sh");
}

std::map<std::string, std::string> contentsOf(const std::filesystem::path& folder) {
    std::map<std::string, std::string> contents;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        contents[entry.path().lexically_relative(folder).string()] =
            entry.is_directory() ? "" : readFile(entry);
    }
    return contents;
}

}  // namespace etscope::test
