cmake_minimum_required(VERSION 3.16)
project(hosts C)

find_package(Portico 0.1 REQUIRED COMPONENTS llvm)

add_executable(list_header "${EXAMPLES}/list_header.c")
target_link_libraries(list_header Portico::portico)
add_executable(compile "${EXAMPLES}/compile.c")
target_link_libraries(compile Portico::llvm)
