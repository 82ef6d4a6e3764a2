#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <map>

#include "../core/text/utf8.hpp"
#include "../core/text/words.hpp"
#include "files.hpp"
#include "flag_values.hpp"
#include "vertexlint/core/version.hpp"

namespace vertexlint::command {
namespace {

using Text = const std::string&;

/// CLI11 takes an argument in brackets for a list, so each is given a final NUL, which no argument can have.
std::string shielded(Text argument) { return argument.ends_with(']') ? argument + '\0' : argument; }
std::string unshielded(Text argument) { return argument.substr(0, argument.find('\0')); }

constexpr FileKinds with_layouts{FileKind::document, FileKind::mesh};

/// Declares one command's flags.
class Flags {
 public:
  Flags(CLI::App& app, Arguments& arguments) : app_(app), a_(arguments) {}

  void check() {
    paths("PATH", "Documents, meshes, shaders, source files, FILE#NAME, folders, or - for standard input", 1, -1);
    shader();
    with();
    device();
    levels();
    meshes();
    list("--pipeline", "FILE", a_.pipelines, "Report where this pipeline cannot draw each mesh, repacked or not");
    only_for(FileKind::mesh, {"--pipeline"});
    only_for(with_layouts, {"--shader"});
    format({"text", "json", "sarif"});
    output();
    batch();
  }

  void reflect() {
    paths("FILE", "WGSL files, source files or FILE#NAME", 1, -1);
    with();
    levels();
    format({"text", "json", "cpp"});
    text("--namespace", "NAME", a_.name_space, "The C++ namespace; by default \"shaders\"");
    output();
  }

  void plan() {
    paths("FILE", "The shader to feed; without one, each --attribute adds an attribute", 0, 1);
    entry_point();
    with();
    choice("--streams", {std::begin(detail::streams_names), std::end(detail::streams_names)},
           "How to spread the attributes over buffers",
           [&a = a_](Text name) { a.streams = *detail::value_in<Streams>(detail::streams_names, name); });
    pairs("--attribute", "NAME=FORMAT", "Store this input, given by name or location, in this format",
          [&a = a_](Text pair) { a.attributes.emplace_back(sides_of(pair).first, format_in(sides_of(pair).second)); });
    list("--instance", "NAME", a_.per_instance, "Step this input per instance");
    list("--pass", "FILE[:ENTRY]", a_.passes, "Another vertex shader that the layout must feed");
    app_.add_flag("--compare", a_.compare, "Print the bytes that each pass fetches under each arrangement");
    device();
    output();
  }

  void import() {
    paths("FILE", "A .gltf or .glb file, or JSON that describes WebGL attributes", 1, 1);
    shader();
    device();
    levels();
    meshes();
    output();
  }

  void repack() {
    paths("PATH", ".gltf or .glb files, folders of them, or - for standard input", 1, -1);
    text("-o,--output", "PATH", a_.output, "NAME.pipeline.json, which gets NAME.bin beside it, or a folder");
    app_.get_option("--output")->required();
    value("--pipeline", "FILE", "Give the bytes the layout of this document's pipeline",
          [&a = a_](Text path) { a.pipelines = {path}; });
    app_.add_flag("--dequantize", a_.dequantize,
                  "Apply the scale that a quantized mesh keeps in its node and its material");
    shader();
    pairs("--default", "NAME=X,Y,Z,W", "The value of an attribute wherever a primitive lacks it (repeatable)",
          [&a = a_](Text pair) { a.defaults.push_back(default_in(pair)); });
    meshes();
    device();
    levels();
    batch();
  }

  void show() {
    one_pipeline("A document, a .gltf or .glb file, or a shader");
    only_for(with_layouts, {"--shader", "--entry-point", "--limit", "--feature-level"});
    meshes();
    format({"text", "svg"});
    output();
  }

  void decode() {
    one_pipeline("A document, or a .gltf or .glb file");
    value("--draw", "N", "Which of the pipeline's draws, from 0", [&a = a_](Text n) { a.draw = number_in(n); });
    meshes();
    list("--buffer", "[SLOT=]FILE", a_.buffers, "The bytes of a slot; without SLOT, of the next one");
    pairs("--offset", "SLOT=BYTES", "Where in its file a slot starts; by default as in the draw", [&a = a_](Text pair) {
      a.offsets.emplace_back(number_in(sides_of(pair).first), number_in(sides_of(pair).second, 0, detail::saturated));
    });
    only_for(FileKind::document, {"--buffer", "--offset"});
    value("--vertex", "N", "The first vertex", [&a = a_](Text n) { a.vertex = number_in(n); });
    value("--count", "N", "How many vertices; by default those there are, up to 16",
          [&a = a_](Text n) { a.count = number_in(n, 1, 100'000); });
    value("--instance", "N", "The instance", [&a = a_](Text n) { a.instance = number_in(n); });
    format({"text", "json"});
    output();
  }

  void explain() { app_.add_option("RULE", a_.paths, "Without one, list them all")->type_name(""); }

  void lsp() {
    device();
    levels();
    app_.add_flag("--stdio")->description("Accepted for the editors that pass it");
    // The server ends with its input, so it need not watch the client's process.
    app_.add_option("--clientProcessId")->group("");
  }

 private:
  /// A flag that may be given again. Each use is taken as it comes, so that the last level of a rule wins.
  void repeated(Text names, Text type, Text help, const std::function<void(Text)>& take) {
    const auto named = [names, take](Text given) {
      try {
        take(unshielded(given));
      } catch (const Failure& failure) {
        throw Failure(fmt::format("{}: {}", names.substr(names.find("--")), failure.what()));
      }
    };
    app_.add_option_function<std::string>(names, named, help)->type_name(type)->trigger_on_parse();
  }
  /// A flag that keeps one value for each `key_of` it, so that a second would silently replace the first.
  void once_for_each(std::string (*key_of)(Text), Text names, Text type, Text help,
                     const std::function<void(Text)>& take) {
    repeated(names, type, help, [key_of, take, earlier = std::map<std::string, std::string>()](Text given) mutable {
      const auto [kept, is_new] = earlier.emplace(key_of(given), given);
      if (kept->second != given) {
        throw Failure(fmt::format("it is given both {} and {}, and can take only one", detail::quote(kept->second),
                                  detail::quote(given)));
      }
      if (is_new) take(given);
    });
  }

  void value(Text names, Text type, Text help, const std::function<void(Text)>& take) {
    once_for_each([](Text /*given*/) { return std::string(); }, names, type, help, take);
  }

  /// A flag whose values have the form NAME=VALUE.
  void pairs(Text names, Text type, Text help, const std::function<void(Text)>& take) {
    once_for_each([](Text pair) { return sides_of(pair).first; }, names, type, help, take);
  }

  void text(Text names, Text type, std::string& into, Text help) {
    value(names, type, help, [&into](Text given) { into = given; });
  }
  void list(Text names, Text type, std::vector<std::string>& into, Text help) {
    repeated(names, type, help + " (repeatable)", [&into](Text given) { into.push_back(given); });
  }
  void choice(Text names, const std::vector<std::string_view>& choices, Text help,
              const std::function<void(Text)>& take) {
    std::string type;
    for (const std::string_view name : choices) type.append(type.empty() ? "" : "|").append(name);
    value(names, type, help, [choices, take](Text given) {
      if (std::find(choices.begin(), choices.end(), given) == choices.end()) {
        throw Failure(fmt::format("{} is not {}", detail::quote(given), detail::quoted_list(choices, "or")));
      }
      take(given);
    });
  }

  void paths(Text name, Text help, int fewest, int most) {
    app_.add_option(name, a_.paths, help)->type_name("")->expected(1, most)->required(fewest > 0);
    text("--stdin-name", "PATH", a_.stdin_name, "Treat standard input as the file of this name");
  }
  void format(const std::vector<std::string_view>& choices) {
    choice("--format", choices, "What to print", [&a = a_](Text name) { a.format = name; });
  }
  void output() { text("-o,--output", "FILE", a_.output, "Write to this file, whole or not at all"); }
  void with() { list("--with", "FILE", a_.with, "Join this file before each shader"); }
  void entry_point() { text("--entry-point", "NAME", a_.entry_point, "The vertex entry point"); }

  void batch() {
    text("--depfile", "FILE", a_.depfile, "Write a Make rule that lists everything that was read");
    text("--depfile-target", "NAME", a_.depfile_target,
         "That rule's target; by default the output, or else the depfile");
    text("--build-folder", "FOLDER", a_.step.build_folder, "");
    list("--sibling", "PATH", a_.step.siblings, "");
    text("--record", "FILE", a_.step.record, "");
    for (const char* hidden : {"--build-folder", "--sibling", "--record"}) app_.get_option(hidden)->group("");
    value("-j,--jobs", "N", "Threads to use; by default one per core",
          [&a = a_](Text n) { a.jobs = static_cast<unsigned>(number_in(n, 1, 1024)); });
    app_.add_flag("-q,--quiet", a_.quiet, "Print no progress and no summary");
  }

  void shader() {
    list("--shader", "FILE", a_.shaders, "The vertex shader, in place of a document's; several are joined");
    entry_point();
  }

  void device() {
    pairs("--limit", "NAME=VALUE", "A device limit, such as maxVertexAttributes=32 (repeatable)",
          [&a = a_](Text pair) { set_limit(a.limits, pair); });
    choice("--feature-level", {std::begin(detail::feature_level_names), std::end(detail::feature_level_names)},
           "The device's feature level", [&a = a_](Text name) {
             a.feature_level = detail::value_in<FeatureLevel>(detail::feature_level_names, name);
           });
  }

  void levels() {
    repeated("--allow", "RULE", "Do not report these rules",
             [&a = a_](Text rules) { a.levels.allow(rules_in(rules)); });
    repeated("--warn", "RULE", "Report these rules without failing",
             [&a = a_](Text rules) { a.levels.warn(rules_in(rules)); });
    repeated("--deny", "RULE", "Fail on these rules", [&a = a_](Text rules) { a.levels.deny(rules_in(rules)); });
  }

  void meshes() {
    repeated("--map", "SEMANTIC=INPUT", "Feed a glTF semantic to this input, by name or location (repeatable)",
             [&a = a_](Text pair) {
               a.mapping.push_back({sides_of(pair).first, sides_of(pair).second});
             });
    app_.add_flag("--morph-targets", a_.morph_targets, "Make glTF morph targets part of the layout");
    app_.add_flag("--instancing", a_.instancing, "Make EXT_mesh_gpu_instancing part of the layout");
    value("--root", "FOLDER", "Read buffers only from under here; by default the folder given, or the mesh's own",
          [&a = a_](Text folder) { a.root = folder_in(folder); });
    only_for(FileKind::mesh, {"--root", "--map", "--morph-targets", "--instancing"});
  }

  void only_for(FileKinds kinds, std::initializer_list<const char*> names) {
    for (const char* name : names) a_.narrow_flags.push_back({name, kinds});
  }

  void one_pipeline(Text help) {
    paths("FILE", help, 1, 1);
    value("--index", "N", "Which of several pipelines or structs, from 0",
          [&a = a_](Text n) { a.index = number_in(n); });
    shader();
    device();
    levels();
  }

  CLI::App& app_;
  Arguments& a_;
};

struct Command {
  const char* name;
  const char* summary;
  void (Flags::*declare)();
  Status (*run)(const Arguments&);
};

constexpr Command commands[] = {
    {"check", "Check pipeline documents, glTF meshes and shaders", &Flags::check, run_check},
    {"reflect", "Print the interface of each shader", &Flags::reflect, run_reflect},
    {"plan", "Print a document whose layout feeds a shader", &Flags::plan, run_plan},
    {"import", "Print the pipelines for a glTF file or for WebGL attributes", &Flags::import, run_import},
    {"repack", "Convert glTF meshes into bytes that a pipeline can draw", &Flags::repack, run_repack},
    {"show", "Draw what each byte of each buffer, or of each WGSL struct, holds", &Flags::show, run_show},
    {"decode", "Print the values that the shader receives from buffer files or a mesh", &Flags::decode, run_decode},
    {"explain", "Print a rule's reason, with a bad example and a good one", &Flags::explain, run_explain},
    {"lsp", "Run the language server over standard input and output", &Flags::lsp, run_lsp},
};

/// CLI11 would take the value of an unknown flag for one more path, and complain of that.
void refuse_unknown_flag(const CLI::App& command) {
  for (const std::string& extra : command.remaining()) {
    if (extra.size() < 2 || extra[0] != '-' || extra == "--") continue;
    std::vector<std::string> flags;
    for (const CLI::Option* option : command.get_options()) {
      for (const std::string& name : option->get_lnames()) {
        if (!option->get_group().empty()) flags.push_back("--" + name);
      }
    }
    const std::string typed = unshielded(extra.substr(0, extra.find('=')));
    const std::string hint = detail::did_you_mean(typed, std::vector<std::string_view>(flags.begin(), flags.end()));
    throw Failure(fmt::format("{} has no flag {}; {}", command.get_name(), detail::quote(typed),
                              hint.empty() ? fmt::format("see \"vertexlint {} --help\"", command.get_name()) : hint));
  }
}

/// Refuses the flags that mean nothing without another argument.
void refuse_idle_flags(const CLI::App& command, const Arguments& arguments) {
  const auto has = [&](const char* flag) {
    const CLI::Option* option = command.get_option_no_throw(flag);
    return option != nullptr && option->count() > 0;
  };
  const auto need = [&](const char* flag, bool is_met, std::string_view what) {
    if (has(flag) && !is_met) throw Failure(fmt::format("{} applies only with {}", flag, what));
  };
  need("--stdin-name", std::count(arguments.paths.begin(), arguments.paths.end(), "-") > 0, "- among the inputs");
  need("--depfile-target", has("--depfile"), "--depfile");
  need("--entry-point", !arguments.paths.empty(), "a shader");
}

Status run(int argc, char** argv) {
  CLI::App app("Finds mistakes in WebGPU vertex buffer layouts, with no GPU.", "vertexlint");
  app.set_version_flag("--version", fmt::format("vertexlint {}", version));
  app.footer("The status is 0 without errors, 1 with errors in the input, and 2 if the command could not run.");
  app.require_subcommand(1);

  // Declaring the flags of every command would take longer than checking a document.
  const std::string_view typed = argc > 1 ? argv[1] : "";
  const Command* chosen = std::find_if(std::begin(commands), std::end(commands),
                                       [&](const Command& command) { return command.name == typed; });
  const bool known = chosen != std::end(commands);
  if (!known && !typed.starts_with('-')) {
    const std::string hint = detail::did_you_mean(typed, detail::names_of(commands));
    throw Failure(fmt::format("{}; {}",
                              typed.empty() ? "a command is needed" : detail::quote(typed) + " is not a command",
                              hint.empty() ? "\"vertexlint --help\" lists them" : hint));
  }
  Arguments arguments;
  for (const Command& command : commands) {
    if (!known || &command == chosen)
      (Flags(*app.add_subcommand(command.name, command.summary), arguments).*command.declare)();
  }

  try {
    std::vector<std::string> last_first;
    for (int index = argc - 1; index > 0; --index) last_first.push_back(shielded(argv[index]));
    app.parse(last_first);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text, text);
    write_to(stdout, text.str());
    return clean;
  } catch (const CLI::ParseError& error) {
    if (known) refuse_unknown_flag(*app.get_subcommand(chosen->name));
    throw Failure(fmt::format("{}; see \"vertexlint {}{}--help\"", detail::printable(error.what()), known ? typed : "",
                              known ? " " : ""));
  }
  if (!known) throw Failure("the command must come first");
  for (std::string& path : arguments.paths) path = unshielded(path);
  const CLI::App& command = *app.get_subcommand(chosen->name);
  refuse_idle_flags(command, arguments);
  std::erase_if(arguments.narrow_flags, [&](const NarrowFlag& flag) { return command.count(flag.name) == 0; });
  return chosen->run(arguments);
}

}  // namespace
}  // namespace vertexlint::command

int main(int argc, char** argv) {
  vertexlint::command::prepare_streams();
  try {
    return vertexlint::command::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "vertexlint: error: %s\n", vertexlint::detail::printable(error.what()).c_str());
    return vertexlint::command::could_not_run;
  }
}
