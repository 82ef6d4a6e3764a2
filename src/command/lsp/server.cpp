#include "server.hpp"

#include "../../json/parse.hpp"
#include "framing.hpp"
#include "translate.hpp"
#include "vertexlint/version.hpp"

namespace vertexlint::command::lsp {
namespace {

using detail::ColumnUnit;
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

Json id_in(Value value) {
  if (value.is(Type::string)) return string_in(value);
  return value.is(Type::number) ? Json::parse(value.text(), nullptr, false) : Json();
}

class Server {
 public:
  Server(const std::function<void(const std::string&)>& write, const DocumentOptions& options)
      : write_(write), files_(options) {}

  void handle(const std::string& body) {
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

  bool shut_down = false;
  bool exited = false;

 private:
  void send(Json message) {
    message["jsonrpc"] = "2.0";
    write_(framed(detail::json::one_line(message)));
  }

  void answer(const Json& id, const std::string& method, Value params) {
    if (shut_down || (initialized_ && method == "initialize"))
      return refuse(id, invalid_request, "the server is past that point");
    if (!initialized_ && method != "initialize") return refuse(id, not_initialized, "initialize must come first");
    std::optional<Json> result;
    if (method == "initialize") {
      result = initialize(params["capabilities"]);
    } else if (method == "shutdown") {
      shut_down = true;
      result.emplace();
    } else if (method == "textDocument/hover" || method == "textDocument/definition") {
      result = inspect(params, method == "textDocument/hover");
    } else if (method == "textDocument/codeAction") {
      result = code_actions(params);
    } else {
      return refuse(id, method_not_found, "the server does not have this method");
    }
    if (!result) return refuse(id, invalid_params, "the request needs a document and a place in it");
    send({{"id", id}, {"result", *result}});
  }

  void notice(const std::string& method, Value params) {
    const Value document = params["textDocument"];
    const std::string uri = string_in(document["uri"]);
    if (method == "initialized" && can_watch_) watch_shaders();
    if (method == "workspace/didChangeWatchedFiles") {
      for (const Value change : params["changes"]) refresh(string_in(change["uri"]));
    }
    if (method == "textDocument/didOpen" && !uri.empty() && document["text"].is(Type::string)) {
      OpenFile& opened = files_.open(uri);
      opened.text = document["text"].string();
      opened.is_shader = uri.ends_with(".wgsl") || string_in(document["languageId"]) == "wgsl";
    }
    OpenFile* file = files_.find(uri);
    if (file == nullptr || !method.starts_with("textDocument/did")) return;
    if (const auto version = number_in(document["version"])) file->version = static_cast<std::int32_t>(*version);
    for (const Value change : params["contentChanges"]) apply(change, *file);
    if (method == "textDocument/didClose") {
      if (file->is_document || file->is_shader) publish({{"uri", uri}, {"diagnostics", Json::array()}});
      files_.close(uri);
    }
    refresh(uri);
  }

  Json initialize(Value capabilities) {
    initialized_ = true;
    const Value registers = capabilities["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"];
    can_watch_ = registers.is(Type::boolean) && registers.boolean();
    for (const Value offered : capabilities["general"]["positionEncodings"]) {
      const std::optional<ColumnUnit> unit = detail::value_in<ColumnUnit>(encoding_names, string_in(offered));
      unit_ = unit.value_or(unit_);
      if (unit) break;
    }
    const Json offers{{"positionEncoding", detail::name_in(encoding_names, unit_)},
                      {"textDocumentSync", Json{{"openClose", true}, {"change", 1}, {"save", true}}},
                      {"hoverProvider", true},
                      {"definitionProvider", true},
                      {"codeActionProvider", Json{{"codeActionKinds", Json::array({"quickfix"})}}}};
    return {{"capabilities", offers}, {"serverInfo", Json{{"name", "vertexlint"}, {"version", version}}}};
  }

  void watch_shaders() {
    Json registration{{"id", "shaders"}, {"method", "workspace/didChangeWatchedFiles"}};
    registration["registerOptions"]["watchers"].push_back(Json{{"globPattern", "**/*.wgsl"}});
    send({{"id", "watch"},
          {"method", "client/registerCapability"},
          {"params", Json{{"registrations", Json::array({registration})}}}});
  }

  std::optional<std::size_t> offset_in(const OpenFile* file, Value position) const {
    const std::optional<std::uint32_t> line = number_in(position["line"]);
    const std::optional<std::uint32_t> column = number_in(position["character"]);
    if (!line || !column) return std::nullopt;
    return file == nullptr ? 0 : detail::LineIndex(file->text, unit_, /*counts_mark=*/true).offset({*line, *column});
  }

  void apply(Value change, OpenFile& file) const {
    if (!change["text"].is(Type::string)) return;
    const Value range = change["range"];
    const std::optional<std::size_t> begin = range ? offset_in(&file, range["start"]) : 0;
    const std::optional<std::size_t> end = range ? offset_in(&file, range["end"]) : file.text.size();
    if (begin && end && *begin <= *end) file.text.replace(*begin, *end - *begin, change["text"].string());
  }

  void publish(const Json& params) { send({{"method", "textDocument/publishDiagnostics"}, {"params", params}}); }

  void refresh(const std::string& changed) {
    for (const std::string& uri : files_.refresh(changed)) {
      const OpenFile& file = *files_.find(uri);
      Translator translator(files_, file, unit_);
      Json params{{"uri", uri}, {"diagnostics", Json::array()}};
      if (file.version) params["version"] = *file.version;
      for (const Diagnostic& diagnostic : file.report.diagnostics)
        params["diagnostics"].push_back(translator.diagnostic(diagnostic));
      publish(params);
    }
  }

  std::optional<Json> inspect(Value params, bool hover) {
    OpenFile* file = files_.find(string_in(params["textDocument"]["uri"]));
    const std::optional<std::size_t> offset = offset_in(file, params["position"]);
    if (!offset) return std::nullopt;
    const std::optional<AttributeInfo> found = file == nullptr ? std::nullopt : files_.attribute_at(*file, *offset);
    if (!found || (!hover && !found->input)) return Json();
    Translator translator(files_, *file, unit_);
    if (!hover) return translator.location(*found->input);
    return Json{{"contents", Json{{"kind", "plaintext"}, {"value", found->description}}},
                {"range", translator.range(found->location)}};
  }

  std::optional<Json> code_actions(Value params) {
    const OpenFile* file = files_.find(string_in(params["textDocument"]["uri"]));
    const std::optional<std::size_t> begin = offset_in(file, params["range"]["start"]);
    const std::optional<std::size_t> end = offset_in(file, params["range"]["end"]);
    if (!begin || !end) return std::nullopt;
    bool wanted = !params["context"]["only"].is(Type::array);
    for (const Value kind : params["context"]["only"])
      wanted = wanted || string_in(kind) == "quickfix" || string_in(kind).empty();
    return file == nullptr || !wanted ? Json::array() : Translator(files_, *file, unit_).actions(*begin, *end);
  }

  const std::function<void(const std::string&)>& write_;
  OpenFiles files_;
  ColumnUnit unit_ = ColumnUnit::utf16;
  bool initialized_ = false;
  bool can_watch_ = false;
};

}  // namespace

bool serve(const std::function<int()>& next_byte, const std::function<void(const std::string&)>& write,
           const DocumentOptions& options) {
  Server server(write, options);
  while (!server.exited) {
    const Frame frame = read_frame(next_byte);
    if (frame.kind == Frame::Kind::end) break;
    if (frame.kind == Frame::Kind::message) server.handle(frame.body);
    if (frame.kind == Frame::Kind::malformed) server.refuse({}, parse_error, "the message has no valid Content-Length");
    if (frame.kind == Frame::Kind::too_large) server.refuse({}, invalid_request, "the message is larger than 64 MiB");
  }
  return server.shut_down;
}

}  // namespace vertexlint::command::lsp
