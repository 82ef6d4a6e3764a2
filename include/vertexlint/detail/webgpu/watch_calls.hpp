#pragma once

#include <string>

#include "header.hpp"

/// What the wrappers of a watch build tell the library. They are compiled with the program's webgpu.h, and it is not.
namespace vertexlint::detail::watch {

/// The call that the program is making.
struct Call {
  const webgpu::Header& header;
  const void* device;
  Device (*describe_device)(const void* device);
  /// "file:line" of the program's own code, or nothing if that is not known. Valid only during the call.
  std::string (*find_caller)(const void* return_address);
  const void* return_address;
};

void remember_module(const Call& call, const void* descriptor, const void* handle);
void remember_pipeline_layout(const Call& call, const void* descriptor, const void* handle);
/// `create` makes the handle, once its descriptor has been checked.
const void* check_and_create_group(const Call& call, const void* descriptor,
                                   const void* (*create)(const void* device, const void* descriptor));
void check_pipeline(const Call& call, webgpu::Request::Kind kind, const void* descriptor);

void add_reference(const void* handle);
/// Comes before the device has the release, since it may then use the address again.
void release(const void* handle);

/// Whether this is the first call, as it may not be when a shared library is watched too.
bool start();
/// Says the last words, and returns whether the run had a mistake.
bool finish();

}  // namespace vertexlint::detail::watch
