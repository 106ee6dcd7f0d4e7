get_filename_component(_surefoot "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
if(NOT TARGET surefoot::surefoot)
    add_library(surefoot::surefoot SHARED IMPORTED)
    set_target_properties(surefoot::surefoot PROPERTIES
        IMPORTED_LOCATION "${_surefoot}/$shared"
        IMPORTED_NO_SONAME TRUE
        INTERFACE_INCLUDE_DIRECTORIES "${_surefoot}/include")
    if(WIN32)
        set_target_properties(surefoot::surefoot PROPERTIES IMPORTED_IMPLIB "${_surefoot}/$import_library")
    endif()

    add_library(surefoot::surefoot_static STATIC IMPORTED)
    set_target_properties(surefoot::surefoot_static PROPERTIES
        IMPORTED_LOCATION "${_surefoot}/lib/libsurefoot_ffi.a"
        INTERFACE_INCLUDE_DIRECTORIES "${_surefoot}/include")
    target_link_libraries(surefoot::surefoot_static INTERFACE $libraries)
endif()
unset(_surefoot)
