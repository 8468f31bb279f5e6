# Writes a man page from a program's --help, so that the two cannot disagree.
#   cmake -DPROGRAM=FILE -DSUMMARY=TEXT -DVERSION=TEXT -DPAGE=FILE.1 -P WriteManPage.cmake
# The page is also written as PAGE.gz.
cmake_path(GET PROGRAM FILENAME name)

function(read_help result)
    execute_process(COMMAND "${PROGRAM}" ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "${PROGRAM}" "${name}" help "${help}")
    set(${result} "${help}" PARENT_SCOPE)
endfunction()

function(append_section title text)
    string(STRIP "${text}" text)
    string(REPLACE "\\" "\\e" text "${text}")
    string(REPLACE "-" "\\-" text "${text}")
    string(REGEX REPLACE "\n([.'])" "\n\\\\&\\1" text "${text}")
    file(APPEND "${PAGE}" "${title}\n.nf\n${text}\n.fi\n")
endfunction()

string(TOUPPER "${name}" title)
file(WRITE "${PAGE}" ".TH ${title} 1 \"\" \"etscope ${VERSION}\"\n.SH NAME\n${name} \\- ${SUMMARY}\n")
read_help(help)
append_section(".SH DESCRIPTION" "${help}")

# Newer releases of CLI11 write the title in capitals.
string(REGEX MATCH "\n(Subcommands|SUBCOMMANDS):\n(  [^\n]*\n)+" listed "${help}")
string(REGEX MATCHALL "\n  [a-z]+" commands "${listed}")
if(commands)
    file(APPEND "${PAGE}" ".SH COMMANDS\n")
endif()
foreach(command IN LISTS commands)
    string(STRIP "${command}" command)
    read_help(help ${command})
    append_section(".SS ${command}" "${help}")
endforeach()
file(APPEND "${PAGE}" ".SH SEE ALSO\nThe manual in share/doc/etscope, and the sample in share/etscope/sample.\n")

execute_process(COMMAND gzip -9nc "${PAGE}" OUTPUT_FILE "${PAGE}.gz" COMMAND_ERROR_IS_FATAL ANY)
