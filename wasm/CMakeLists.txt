option(RINGSHIFT_QUICK "Skip link-time optimisation and wasm-opt" OFF)

set(target_features -msimd128 -fno-exceptions -fno-rtti)
set(compile_options ${target_features} -DNDEBUG -fno-threadsafe-statics -fno-c++-static-destructors
  $<$<NOT:$<BOOL:${RINGSHIFT_QUICK}>>:-flto>)

target_compile_options(ringshift_core PUBLIC ${compile_options} -Oz)
# The SLP vectoriser pairs 64-bit multiplications, which x86 and ARM then have to emulate.
target_compile_options(ringshift_core_hot PRIVATE ${compile_options} -O2 -fno-slp-vectorize)
foreach(target ringshift_core ringshift_core_hot)
  target_compile_definitions(${target} PRIVATE RAPIDJSON_FORCEINLINE=)
  # xxhash.h includes this header inside extern "C", where its templates are illegal.
  target_precompile_headers(${target} PRIVATE <emscripten.h>)
endforeach()

add_library(bindings OBJECT bindings/bindings.cpp bindings/runtime_overrides.cpp bindings/parse_double.cpp)
add_library(cluster_bindings OBJECT bindings/cluster_bindings.cpp)
set_source_files_properties(bindings/cluster_bindings.cpp PROPERTIES COMPILE_OPTIONS -O3)
foreach(target bindings cluster_bindings)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  target_link_libraries(${target} PUBLIC ringshift::core)
  target_compile_definitions(${target} PUBLIC EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
endforeach()

# The Emscripten package ships these variants compiled. The default ones, or -flto on the link line,
# would make a first build compile over a thousand files. wasm-ld still optimises bitcode inputs.
set(system_libraries
  -nodefaultlibs -lc_optz -l:libnoexit.a -l:libc-debug.a -lmalloc -l:libcompiler_rt.a
  -l:libc++-noexcept.a -l:libc++abi-debug-noexcept.a)

foreach(module basic full)
  add_executable(${module} bindings/${module}.cpp)
  target_link_libraries(${module} PRIVATE bindings ${system_libraries})
  target_link_options(${module} PRIVATE
    ${target_features} $<IF:$<BOOL:${RINGSHIFT_QUICK}>,-O1,-Oz>
    # Emscripten expects binaryen 123; see toolchain/environments.cmake.
    -Wno-version-check
    # A web-only module also runs in Node, since the library passes it the compiled wasm.
    -sENVIRONMENT=web -sMODULARIZE -sEXPORT_ES6
    -sINCOMING_MODULE_JS_API=instantiateWasm,printErr -sEXPORTED_RUNTIME_METHODS=HEAPU8
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sMALLOC=emmalloc
    -sFILESYSTEM=0 -sASSERTIONS=0 -sTEXTDECODER=2 -sPOLYFILL=0
    # No generated code, so that it runs under a Content Security Policy without 'unsafe-eval'.
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
    # A later library overrides an earlier one.
    -lembind --js-library=${CMAKE_CURRENT_SOURCE_DIR}/bindings/unused-types.js)
  set_target_properties(${module} PROPERTIES
    LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/bindings/unused-types.js)
endforeach()
target_sources(basic PRIVATE bindings/format_double.cpp)
target_sources(full PRIVATE ../core/serialization/format_double.cpp)
target_link_libraries(full PRIVATE cluster_bindings)
target_link_options(full PRIVATE --emit-tsd=full.d.ts)

# Runs on every build, since both presets write to the same directory.
set(output_directory ${CMAKE_CURRENT_SOURCE_DIR}/generated)
add_custom_target(generated ALL
  COMMAND ${CMAKE_COMMAND} -E make_directory ${output_directory}
  COMMAND ${CMAKE_COMMAND} -E copy_if_different
    basic.js basic.wasm full.js full.wasm full.d.ts ${output_directory}
  COMMAND ${CMAKE_COMMAND} -E copy_if_different full.d.ts ${output_directory}/basic.d.ts
  DEPENDS basic full
  COMMENT "Updating wasm/generated"
  VERBATIM)
