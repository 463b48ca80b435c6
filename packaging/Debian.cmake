# `cpack` makes one .deb of all that is installed.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The floorproof maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Runs, fuzzes and proves the rules of machines, belts, pipes, rails and bots,
and judges other engines against them.")
# Only find_package(floorproof) needs these.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libfmt-dev, librapidcheck-dev, libsimdjson-dev")
include(CPack)
