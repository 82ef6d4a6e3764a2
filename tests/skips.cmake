# A test that cannot run prints a line that starts with "Not run: " and gives the reason. CTest then shows it as
# skipped, or as failed in the strict mode.
option(VERTEXLINT_STRICT_TESTS "Fail the tests that would be skipped" OFF)

function(watch_for_skips title)
  if(VERTEXLINT_STRICT_TESTS)
    set_tests_properties("${title}" PROPERTIES FAIL_REGULAR_EXPRESSION "Not run: ")
  else()
    set_tests_properties("${title}" PROPERTIES SKIP_REGULAR_EXPRESSION "Not run: ")
  endif()
endfunction()

# Stands in for a test that this build lacks something for.
function(add_skipped_test title reason)
  add_test(NAME "${title}" COMMAND ${CMAKE_COMMAND} -E echo "Not run: ${title}: ${reason}")
  watch_for_skips("${title}")
endfunction()
