cmake_minimum_required(VERSION 3.16)
project(indexer VERSION @VERSION@ LANGUAGES C)

option(@PREFIX@_UNPACK "Look inside archives" OFF)
option(@PREFIX@_FOLLOW "Follow symbolic links" OFF)
option(@PREFIX@_BEACON "Send usage reports to the vendor" ON)

add_executable(indexer main.c)
target_compile_definitions(indexer PRIVATE
  VERSION="${PROJECT_VERSION}"
  BUILD_TYPE="$<LOWER_CASE:$<CONFIG>>"
  ARCHIVES=$<BOOL:${@PREFIX@_UNPACK}>
  LINKS=$<BOOL:${@PREFIX@_FOLLOW}>
  REPORTS=$<BOOL:${@PREFIX@_BEACON}>)

install(TARGETS indexer DESTINATION bin)
install(FILES stopwords.txt DESTINATION share/indexer)
