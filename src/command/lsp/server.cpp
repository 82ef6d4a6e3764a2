#include "server.hpp"

#include <fmt/format.h>

#include "../../tools/json/parse.hpp"
#include "cursor.hpp"
#include "framing.hpp"
#include "translate.hpp"
#include "vertexlint/core/version.hpp"

namespace vertexlint::command::lsp {
namespace {

using detail::json::Type;
using detail::json::Value;

enum ErrorCode : int {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  not_initialized = -32002
};

/// In the order of `ColumnUnit`.
constexpr std::string_view encoding_names[] = {"utf-32", "utf-16", "utf-8"};

std::string string_in(Value value) { return std::string(value.is(Type::string) ? value.string() : ""); }

std::optional<std::uint32_t> number_in(Value value) {
  const detail::json::Integer number = value.is(Type::number) ? value.integer() : detail::json::Integer{.whole = false};
  if (!number.whole || number.negative) return std::nullopt;
  return static_cast<std::uint32_t>(detail::smaller(number.magnitude, 0x7FFFFFFF));
}

bool is_true(Value value) { return value.is(Type::boolean) && value.boolean(); }

Json id_in(Value value) {
  if (value.is(Type::string)) return string_in(value);
  return value.is(Type::number) ? Json::parse(value.text(), nullptr, false) : Json();
}

class Server {
 public:
  Server(const std::function<void(const std::string&)>& write, const DocumentOptions& options, const System& system)
      : write_(write), project_(options, system) {}

  void handle(std::string body) {
    mend_encoding(body);
    const detail::SourceFile source{{}, body};
    detail::ReportBuilder ignored({}, {});
    detail::json::Tree tree;
    const Value message = detail::json::parse(source, max_message_size, tree, ignored);
    if (!message) return refuse({}, parse_error, "the message is not JSON");
    const std::string method = string_in(message["method"]);
    const Json id = id_in(message["id"]);
    if (method.empty()) {
      if (!message["result"] && !message["error"]) refuse(id, invalid_request, "the message has no method");
    } else if (message["id"]) {
      refresh();
      answer(id, method, message["params"]);
    } else if (method == "exit") {
      exited = true;
    } else if (initialized_ && !shut_down) {
      notice(method, message["params"]);
    }
  }

  void refuse(const Json& id, ErrorCode code, std::string_view why) {
    send({{"id", id}, {"error", Json{{"code", code}, {"message", why}}}});
  }

  /// Checks and publishes what the changes so far have left out of date.
  void refresh() {
    const Project::Update update = project_.refresh();
    // A file that was only closed or opened is about to get its diagnostics again.
    for (const std::string& uri : update.removed) {
      if (!update.checked.contains(uri)) publish({{"uri", uri}, {"diagnostics", Json::array()}});
    }
    for (const std::string& uri : update.checked) {
      Json params{{"uri", uri}, {"diagnostics", Translator(project_, uri, client_).diagnostics()}};
      if (const std::optional<std::int32_t> number = project_.at(uri).version) params["version"] = *number;
      publish(params);
    }
    if (!update.is_past_limit || std::exchange(has_told_limit_, true)) return;
    const std::string message = fmt::format(
        "vertexlint looks at {} documents among {} files at most, so it checks some only when they are open",
        max_documents, max_entries_searched);
    send({{"method", "window/showMessage"}, {"params", Json{{"type", 2}, {"message", message}}}});
  }

  bool shut_down = false;
  bool exited = false;

 private:
  void send(Json message) {
    message["jsonrpc"] = "2.0";
    write_(framed(detail::json::one_line(message)));
  }

  /// Nothing depends on the client's answers.
  void request(std::string_view method, const Json& params) {
    send({{"id", ++requests_}, {"method", method}, {"params", params}});
  }

  void answer(const Json& id, const std::string& method, Value params) {
    if (shut_down || (initialized_ && method == "initialize"))
      return refuse(id, invalid_request, "the server is past that point");
    if (!initialized_ && method != "initialize") return refuse(id, not_initialized, "initialize must come first");
    std::optional<Json> result;
    if (method == "initialize") {
      result = initialize(params["capabilities"]);
      for (const Value folder : params["workspaceFolders"]) project_.add_folder(string_in(folder["uri"]));
      if (!params["workspaceFolders"].at(0)) project_.add_folder(string_in(params["rootUri"]));
    } else if (method == "shutdown") {
      shut_down = true;
      result.emplace();
    } else if (method == "textDocument/hover" || method == "textDocument/definition" ||
               method == "vertexlint/byteMap") {
      result = inspect(params, method);
    } else if (method == "textDocument/codeAction") {
      result = code_actions(params);
    } else if (method == "workspace/executeCommand") {
      const Value edit = params["arguments"].at(0);
      if (string_in(params["command"]) != apply_command || !edit.is(Type::object))
        return refuse(id, invalid_params, "the server has no such command");
      request("workspace/applyEdit", {{"edit", Json::parse(edit.text(), nullptr, false, true)}});
      result.emplace();
    } else {
      return refuse(id, method_not_found, "the server does not have this method");
    }
    if (!result) return refuse(id, invalid_params, "the request needs a document and a place in it");
    send({{"id", id}, {"result", *result}});
  }

  void notice(const std::string& method, Value params) {
    const Value document = params["textDocument"];
    const std::string uri = string_in(document["uri"]);
    if (method == "initialized" && client_.watches_files) watch_files();
    if (method == "textDocument/didSave") project_.note_change_on_disk(uri);
    if (method == "workspace/didChangeWatchedFiles") {
      for (const Value change : params["changes"]) project_.note_change_on_disk(string_in(change["uri"]));
      if (!params["changes"].at(0)) project_.note_change_on_disk({});
    }
    if (method == "workspace/didChangeWorkspaceFolders") {
      for (const Value folder : params["event"]["removed"]) project_.remove_folder(string_in(folder["uri"]));
      for (const Value folder : params["event"]["added"]) project_.add_folder(string_in(folder["uri"]));
    }
    if (method == "textDocument/didOpen" && !uri.empty() && document["text"].is(Type::string))
      project_.open(uri, string_in(document["text"]), string_in(document["languageId"]) == "wgsl");
    ProjectFile* file = project_.find_open(uri);
    if (file == nullptr || !method.starts_with("textDocument/did")) return;
    if (method == "textDocument/didClose") return project_.close(uri);
    if (const auto version = number_in(document["version"])) file->version = static_cast<std::int32_t>(*version);
    for (const Value change : params["contentChanges"]) apply(change, *file);
    project_.note_edit(uri);
  }

  Json initialize(Value capabilities) {
    initialized_ = true;
    const Value actions = capabilities["textDocument"]["codeAction"];
    const bool names_kinds = static_cast<bool>(actions["codeActionLiteralSupport"]);
    client_ = {.watches_files = is_true(capabilities["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"]),
               .takes_markdown = string_in(capabilities["textDocument"]["hover"]["contentFormat"].at(0)) == "markdown",
               // A client that asks for fixes without a word on their form gets the usual one.
               .takes_actions = names_kinds || !actions,
               .takes_preferred = is_true(actions["isPreferredSupport"]),
               .applies_edits = is_true(capabilities["workspace"]["applyEdit"])};
    for (const Value offered : capabilities["general"]["positionEncodings"]) {
      const std::optional<ColumnUnit> unit = detail::value_in<ColumnUnit>(encoding_names, string_in(offered));
      client_.unit = unit.value_or(client_.unit);
      if (unit) break;
    }
    Json offers{{"positionEncoding", detail::name_in(encoding_names, client_.unit)},
                {"textDocumentSync", Json{{"openClose", true}, {"change", 1}, {"save", true}}},
                {"hoverProvider", true},
                {"definitionProvider", true},
                {"codeActionProvider", client_.takes_actions || client_.applies_edits}};
    offers["workspace"]["workspaceFolders"] = Json{{"supported", true}, {"changeNotifications", true}};
    if (names_kinds) offers["codeActionProvider"] = Json{{"codeActionKinds", Json::array({"quickfix"})}};
    if (!client_.takes_actions) offers["executeCommandProvider"]["commands"].push_back(apply_command);
    return {{"capabilities", offers}, {"serverInfo", Json{{"name", "vertexlint"}, {"version", version}}}};
  }

  /// A shader may have any name, and a folder that is renamed is reported under its own.
  void watch_files() {
    Json registration{{"id", "shaders"}, {"method", "workspace/didChangeWatchedFiles"}};
    registration["registerOptions"]["watchers"].push_back(Json{{"globPattern", "**/*"}});
    request("client/registerCapability", {{"registrations", Json::array({registration})}});
  }

  std::optional<std::size_t> offset_in(const ProjectFile* file, Value position) const {
    const std::optional<std::uint32_t> line = number_in(position["line"]);
    const std::optional<std::uint32_t> column = number_in(position["character"]);
    if (!line || !column) return std::nullopt;
    return file == nullptr ? 0 : LineIndex(file->text, client_.unit, /*counts_mark=*/true).offset({*line, *column});
  }

  void apply(Value change, ProjectFile& file) const {
    if (!change["text"].is(Type::string)) return;
    const Value range = change["range"];
    const std::optional<std::size_t> begin = range ? offset_in(&file, range["start"]) : 0;
    const std::optional<std::size_t> end = range ? offset_in(&file, range["end"]) : file.text.size();
    if (begin && end && *begin <= *end) file.text.replace(*begin, *end - *begin, change["text"].string());
  }

  void publish(const Json& params) { send({{"method", "textDocument/publishDiagnostics"}, {"params", params}}); }

  std::optional<Json> inspect(Value params, std::string_view method) {
    const std::string uri = string_in(params["textDocument"]["uri"]);
    const ProjectFile* file = project_.find_open(uri);
    const std::optional<std::size_t> offset = offset_in(file, params["position"]);
    if (!offset) return std::nullopt;
    if (file == nullptr) return Json();
    const UnderCursor found = look_at(project_, *file, *offset);
    Translator translator(project_, uri, client_);
    if (method == "textDocument/definition") return found.definition ? translator.location(*found.definition) : Json();
    if (method == "vertexlint/byteMap")
      return found.map ? Json{{"svg", to_svg(*found.map)}, {"text", to_string(*found.map)}} : Json();
    return found.description.empty() ? Json() : translator.hover(found.place, found.description);
  }

  std::optional<Json> code_actions(Value params) {
    const std::string uri = string_in(params["textDocument"]["uri"]);
    const ProjectFile* file = project_.find_open(uri);
    const std::optional<std::size_t> begin = offset_in(file, params["range"]["start"]);
    const std::optional<std::size_t> end = offset_in(file, params["range"]["end"]);
    if (!begin || !end) return std::nullopt;
    bool wanted = !params["context"]["only"].is(Type::array);
    for (const Value kind : params["context"]["only"])
      wanted = wanted || string_in(kind) == "quickfix" || string_in(kind).empty();
    wanted = wanted && (client_.takes_actions || client_.applies_edits);
    return file == nullptr || !wanted ? Json::array() : Translator(project_, uri, client_).actions(*begin, *end);
  }

  const std::function<void(const std::string&)>& write_;
  Project project_;
  Client client_;
  bool initialized_ = false;
  bool has_told_limit_ = false;
  std::uint64_t requests_ = 0;
};

}  // namespace

bool serve(const std::function<int()>& next_byte, const std::function<void(const std::string&)>& write,
           const DocumentOptions& options, const System& system) {
  Server server(write, options, system);
  const std::function<int()> next_or_refresh = [&] {
    if (system.is_idle && system.is_idle()) server.refresh();
    return next_byte();
  };
  while (!server.exited) {
    Frame frame = read_frame(next_or_refresh);
    if (frame.kind == Frame::Kind::end) break;
    if (frame.kind == Frame::Kind::message) server.handle(std::move(frame.body));
    if (frame.kind == Frame::Kind::malformed) server.refuse({}, parse_error, "the message has no valid Content-Length");
    if (frame.kind == Frame::Kind::too_large) server.refuse({}, invalid_request, "the message is larger than 64 MiB");
  }
  server.refresh();
  return server.shut_down;
}

}  // namespace vertexlint::command::lsp
