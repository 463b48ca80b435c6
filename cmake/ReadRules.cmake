# Reads each rule from the comment on its function, in the sources under ROOT:
#
#   /// Rule belt/merge (step, stated, §4.6). A run that ends against ...
#   void belt_merge(...) {
#
# Sets `rules`, and for each of them ID.fields, ID.file and ID.code. C++ has semicolons and brackets,
# which CMake's lists would split at, so no code is ever put in a list.
cmake_minimum_required(VERSION 3.25)
file(READ ${ROOT}/spec/rules/rule_id.hpp names)
string(REGEX REPLACE ".*clang-format off(.*)clang-format on.*" "\\1" names "${names}")
string(REGEX MATCHALL "[a-z]+/[a-z-]+" rules "${names}")

# Sets `code` to the function that `text` starts with, without its indent. It ends at the first line
# that has that indent and closes with a brace.
function(first_function text indent)
  string(REGEX MATCH "\n${indent}([^ \n/][^\n]*)?}\n" last_line "\n${text}")
  string(FIND "\n${text}" "${last_line}" start)
  string(LENGTH "${last_line}" length)
  math(EXPR length "${start} + ${length}")
  string(SUBSTRING "\n${text}" 0 ${length} code)
  string(REPLACE "\n${indent}" "\n" code "${code}")
  string(SUBSTRING "${code}" 1 -1 code)
  set(code "${code}" PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE paths RELATIVE ${ROOT} ${ROOT}/spec/rules/*.?pp ${ROOT}/reference/*.?pp
     ${ROOT}/model/*.?pp ${ROOT}/orders/*.?pp)
foreach(path IN LISTS paths)
  file(READ ${ROOT}/${path} text)
  while(text MATCHES "\n( *)/// Rule ([a-z]+/[a-z-]+)([^\n]*\n( *///[^\n]*\n)*)(.*)")
    set(indent "${CMAKE_MATCH_1}")
    set(id ${CMAKE_MATCH_2})
    set(text "${CMAKE_MATCH_5}")
    string(REGEX REPLACE "\n *///" "" comment "${CMAKE_MATCH_3}")
    first_function("${text}" "${indent}")
    string(REGEX REPLACE "[/-]" "_" name ${id})
    if(NOT id IN_LIST rules)
      message(FATAL_ERROR "${path}: the rule ${id} is not listed in spec/rules/rule_id.hpp")
    elseif(DEFINED ${id}.file)
      message(FATAL_ERROR "the rule ${id} has two functions, in ${${id}.file} and in ${path}")
    elseif(NOT code MATCHES "^[^{]*[ :]${name}\\(")
      message(FATAL_ERROR "${path}: the function of the rule ${id} must be named ${name}")
    elseif(NOT comment MATCHES
           "^ \\((step|law|definition), (stated|assumed|proposed)(, §([0-9.]+))?\\)\\. ([^\n]+)\n$")
      message(FATAL_ERROR "${path}: write \"Rule ${id} (step, assumed, §4.6). Its statement.\"")
    endif()
    set(${id}.fields "RuleSort::${CMAKE_MATCH_1}, Basis::${CMAKE_MATCH_2}, \"${CMAKE_MATCH_4}\", \
R\"rule(${CMAKE_MATCH_5})rule\"")
    set(${id}.file ${path})
    set(${id}.code "${code}")
  endwhile()
endforeach()

foreach(id IN LISTS rules)
  if(NOT DEFINED ${id}.file)
    message(FATAL_ERROR "the rule ${id} has no function; put \"/// Rule ${id} (...)\" on one")
  endif()
endforeach()
