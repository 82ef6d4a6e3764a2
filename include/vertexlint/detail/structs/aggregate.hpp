#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <utility>

// The techniques here go beyond what the standard promises, so they are used only where they have been tested.
#if defined(_MSC_VER) || defined(__EDG__) || !(__clang_major__ >= 14 || __GNUC__ >= 12)
#define VERTEXLINT_DETAIL_CAN_WALK 0
#else
#define VERTEXLINT_DETAIL_CAN_WALK 1
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Waddress-of-packed-member"
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wunused-variable"
#endif

/// Asks the compiler for the members of an aggregate: how many there are, and the type, offset and name of each.
namespace vertexlint::detail {

/// A `T` that is never constructed. It lies over bytes whose addresses can be compared with those of its members.
template <class T>
union Overlay {
  constexpr Overlay() : bytes{} {}
  constexpr ~Overlay() {}  // NOLINT(modernize-use-equals-default): that would be deleted if `T` has a destructor.

  unsigned char bytes[sizeof(T)];
  T object;
};

// Clang 14 refuses a constexpr one if `T` has a constructor that is not constexpr.
template <class T>
inline const Overlay<T> overlay{};

/// The offset of an address within `overlay<T>`, or `sizeof(T)` if it is elsewhere. A constant expression can only
/// test addresses for equality, so this searches upwards from `least`, at the multiples of 4 first.
template <class T>
constexpr std::size_t offset_in(const volatile void* address, std::size_t least = 0) {
  for (std::size_t at = least; at < sizeof(T) && at < least + 4; ++at) {
    if (address == &overlay<T>.bytes[at]) return at;
  }
  for (std::size_t remainder = 0; remainder < 4; ++remainder) {
    for (std::size_t at = least - least % 4 + remainder; at < sizeof(T); at += 4) {
      if (address == &overlay<T>.bytes[at]) return at;
    }
  }
  return sizeof(T);
}

struct Address {
  const volatile void* pointer;
};

/// The types and addresses of an object's members.
template <class... Members>
struct Bound {
  Address addresses[sizeof...(Members)];
};

/// For a count of members: `takes<T, More...>` says whether braces can give `T` that many values and then `More`, and
/// `bind(object)` gives a `Bound`, or nothing if a member has no address.
template <std::size_t Count>
struct WithMembers {
  template <class T, class... More>
  static constexpr bool takes = Count == 0 && requires {
    T{More{}...};
  };
};

inline constexpr std::size_t max_walked_members = VERTEXLINT_DETAIL_CAN_WALK ? 64 : 0;

#if VERTEXLINT_DETAIL_CAN_WALK

// Clang can try a binding, which an anonymous union fails. A bit-field shows later, as a reference that is not
// constant. GCC cannot try a binding, but it can try to take addresses.
#if defined(__clang__)
template <class... Members>
constexpr Bound<Members...> bound(const Members&... members) {
  return {{{__builtin_addressof(members)}...}};
}
#define VERTEXLINT_DETAIL_BIND(rows, more)                                       \
  const auto binds = [](auto& tried) -> decltype(({                              \
    auto& [VERTEXLINT_DETAIL_LIST(rows, more, VERTEXLINT_DETAIL_NAME)] = tried;  \
  })) {};                                                                        \
  if constexpr (requires { binds(object); }) {                                   \
    auto& [VERTEXLINT_DETAIL_LIST(rows, more, VERTEXLINT_DETAIL_NAME)] = object; \
    return bound(VERTEXLINT_DETAIL_LIST(rows, more, VERTEXLINT_DETAIL_NAME));    \
  }
#else
template <class... Members>
constexpr Bound<Members...> bound(const Members*... members) {
  return {{{members}...}};
}
#define VERTEXLINT_DETAIL_BIND(rows, more)                                                          \
  auto& [VERTEXLINT_DETAIL_LIST(rows, more, VERTEXLINT_DETAIL_NAME)] = object;                      \
  if constexpr (requires { bound(VERTEXLINT_DETAIL_LIST(rows, more, VERTEXLINT_DETAIL_ADDRESS)); }) \
    return bound(VERTEXLINT_DETAIL_LIST(rows, more, VERTEXLINT_DETAIL_ADDRESS));
#endif

// A structured binding needs its names written out, so there is a specialisation for each count. The counts are in
// rows of eight: `ROWS_2(X) ROW_3(X, 2)` lists two whole rows and three more.
// clang-format off
#define VERTEXLINT_DETAIL_ROW_1(X, row) X(m##row##0)
#define VERTEXLINT_DETAIL_ROW_2(X, row) VERTEXLINT_DETAIL_ROW_1(X, row), X(m##row##1)
#define VERTEXLINT_DETAIL_ROW_3(X, row) VERTEXLINT_DETAIL_ROW_2(X, row), X(m##row##2)
#define VERTEXLINT_DETAIL_ROW_4(X, row) VERTEXLINT_DETAIL_ROW_3(X, row), X(m##row##3)
#define VERTEXLINT_DETAIL_ROW_5(X, row) VERTEXLINT_DETAIL_ROW_4(X, row), X(m##row##4)
#define VERTEXLINT_DETAIL_ROW_6(X, row) VERTEXLINT_DETAIL_ROW_5(X, row), X(m##row##5)
#define VERTEXLINT_DETAIL_ROW_7(X, row) VERTEXLINT_DETAIL_ROW_6(X, row), X(m##row##6)
#define VERTEXLINT_DETAIL_ROW_8(X, row) VERTEXLINT_DETAIL_ROW_7(X, row), X(m##row##7)
#define VERTEXLINT_DETAIL_ROWS_0(X)
#define VERTEXLINT_DETAIL_ROWS_1(X) VERTEXLINT_DETAIL_ROW_8(X, 0),
#define VERTEXLINT_DETAIL_ROWS_2(X) VERTEXLINT_DETAIL_ROWS_1(X) VERTEXLINT_DETAIL_ROW_8(X, 1),
#define VERTEXLINT_DETAIL_ROWS_3(X) VERTEXLINT_DETAIL_ROWS_2(X) VERTEXLINT_DETAIL_ROW_8(X, 2),
#define VERTEXLINT_DETAIL_ROWS_4(X) VERTEXLINT_DETAIL_ROWS_3(X) VERTEXLINT_DETAIL_ROW_8(X, 3),
#define VERTEXLINT_DETAIL_ROWS_5(X) VERTEXLINT_DETAIL_ROWS_4(X) VERTEXLINT_DETAIL_ROW_8(X, 4),
#define VERTEXLINT_DETAIL_ROWS_6(X) VERTEXLINT_DETAIL_ROWS_5(X) VERTEXLINT_DETAIL_ROW_8(X, 5),
#define VERTEXLINT_DETAIL_ROWS_7(X) VERTEXLINT_DETAIL_ROWS_6(X) VERTEXLINT_DETAIL_ROW_8(X, 6),
#define VERTEXLINT_DETAIL_LIST(rows, more, X) VERTEXLINT_DETAIL_ROWS_##rows(X) VERTEXLINT_DETAIL_ROW_##more(X, rows)
#define VERTEXLINT_DETAIL_NAME(name) name
#define VERTEXLINT_DETAIL_ADDRESS(name) &name
#define VERTEXLINT_DETAIL_BRACES(name) {}

#define VERTEXLINT_DETAIL_WITH_MEMBERS(rows, more) \
  template <> \
  struct WithMembers<(rows) * 8 + (more)> { \
    template <class T, class... More> \
    static constexpr bool takes = requires { T{VERTEXLINT_DETAIL_LIST(rows, more, VERTEXLINT_DETAIL_BRACES), More{}...}; }; \
    template <class T> \
    static constexpr auto bind(const T& object) { VERTEXLINT_DETAIL_BIND(rows, more) } \
  };
#define VERTEXLINT_DETAIL_WITH_ROW(rows) \
  VERTEXLINT_DETAIL_WITH_MEMBERS(rows, 1) VERTEXLINT_DETAIL_WITH_MEMBERS(rows, 2) VERTEXLINT_DETAIL_WITH_MEMBERS(rows, 3) \
  VERTEXLINT_DETAIL_WITH_MEMBERS(rows, 4) VERTEXLINT_DETAIL_WITH_MEMBERS(rows, 5) VERTEXLINT_DETAIL_WITH_MEMBERS(rows, 6) \
  VERTEXLINT_DETAIL_WITH_MEMBERS(rows, 7) VERTEXLINT_DETAIL_WITH_MEMBERS(rows, 8)
VERTEXLINT_DETAIL_WITH_ROW(0) VERTEXLINT_DETAIL_WITH_ROW(1) VERTEXLINT_DETAIL_WITH_ROW(2) VERTEXLINT_DETAIL_WITH_ROW(3)
VERTEXLINT_DETAIL_WITH_ROW(4) VERTEXLINT_DETAIL_WITH_ROW(5) VERTEXLINT_DETAIL_WITH_ROW(6) VERTEXLINT_DETAIL_WITH_ROW(7)
    // clang-format on

    /// Ends with the expression for the address, which ends with the member's name.
    template <Address Member>
    constexpr auto signature_with() {
  return std::string_view(__PRETTY_FUNCTION__, sizeof(__PRETTY_FUNCTION__) - 1);
}

#else
template <Address Member>
constexpr std::string_view signature_with();
#endif

/// The last identifier in a signature.
constexpr std::string_view last_name_in(std::string_view signature) {
  const char* const text = signature.data();
  std::size_t end = signature.size();
  while (text[end - 1] == ']' || text[end - 1] == '}' || text[end - 1] == ')') --end;
  std::size_t begin = end;
  while (text[begin - 1] != '.' && text[begin - 1] != ':') --begin;
  return {text + begin, end - begin};
}

/// Converts to any type, to see whether an aggregate has room for one more value.
struct AnyValue {
  template <class To>
  operator To() const;
};

/// Converts to any type but that of an anonymous union or struct, which GCC gives no copy constructor.
struct AnyNamedValue {
  template <class To>
  operator To() const;
  template <class To>
  requires(!std::is_copy_constructible_v<To>) operator To() const = delete;
};

template <class T>
constexpr std::size_t member_count();

/// Converts only to a base of `T` that has at least `Least` members.
template <class T, std::size_t Least = 0>
struct BaseValue {
  template <class To>
  requires(std::is_base_of_v<To, T> && !std::is_same_v<To, T> && (Least == 0 || member_count<To>() >= Least))
  operator To() const;
};

template <class T>
struct EmptyBaseValue {
  template <class To>
  requires(std::is_base_of_v<To, T>&& std::is_empty_v<To>) operator To() const;
};

/// Empty braces stand for one whole member or base, even an array.
template <class T, std::size_t Count>
struct TakesValues : std::bool_constant<WithMembers<Count>::template takes<T>> {};

template <class T, std::size_t Count>
struct BaseHasMembers : std::bool_constant<WithMembers<0>::takes<T, BaseValue<T, Count>>> {};

/// The largest count from `Least` to `Most` that passes, by bisection.
template <template <class, std::size_t> class Passes, class T, std::size_t Least = 0,
          std::size_t Most = max_walked_members>
constexpr std::size_t largest_count() {
  constexpr std::size_t middle = (Least + Most + 1) / 2;
  if constexpr (Least == Most) {
    return Least;
  } else if constexpr (Passes<T, middle>::value) {
    return largest_count<Passes, T, middle, Most>();
  } else {
    return largest_count<Passes, T, Least, middle - 1>();
  }
}

template <class T, std::size_t... Before>
constexpr bool has_anonymous_member(std::index_sequence<Before...> /*each*/) {
#if defined(__clang__)
  return false;
#else
  return !(WithMembers<Before>::template takes<T, AnyNamedValue> && ...);
#endif
}

/// How many names a structured binding of `T` takes, or 0 if that is not certain. The members must all be in one
/// class, so there may be an empty base, or a base that has them all.
template <class T>
constexpr std::size_t member_count() {
  if constexpr (!std::is_class_v<T> || !std::is_aggregate_v<T> || requires { std::tuple_size<T>::value; }) {
    return 0;
  } else {
    constexpr std::size_t values = largest_count<TakesValues, T>();
    // NOLINTNEXTLINE(bugprone-branch-clone): the second test compiles only if the first has failed.
    if constexpr (values == 0 || WithMembers<values>::template takes<T, AnyValue>) {
      return 0;
    } else if constexpr (has_anonymous_member<T>(std::make_index_sequence<values>())) {
      return 0;
    } else if constexpr (!WithMembers<0>::takes<T, BaseValue<T>>) {
      return values;
    } else if constexpr (WithMembers<0>::takes<T, EmptyBaseValue<T>>) {
      return WithMembers<0>::takes<T, AnyValue, BaseValue<T>> ? 0 : values - 1;
    } else if constexpr (values == 1) {
      return largest_count<BaseHasMembers, T>();
    } else {
      return 0;
    }
  }
}

template <class T>
constexpr auto bind_members() {
  return WithMembers<member_count<T>()>::bind(overlay<T>.object);
}

/// Whether the members lie in order within the object. One that does not is a reference or a copy.
template <class T, class... Members>
constexpr bool lie_within(const Bound<Members...>& members) {
  constexpr std::size_t sizes[] = {sizeof(Members)...};
  std::size_t end = 0;
  for (std::size_t index = 0; index < sizeof...(Members) && end <= sizeof(T); ++index)
    end = offset_in<T>(members.addresses[index].pointer, end) + sizes[index];
  return end <= sizeof(T);
}

/// Whether `bind_members<T>()` gives every member's true address.
template <class T>
concept Walkable = member_count<T>()
!= 0 && requires { typename std::enable_if_t<lie_within<T>(bind_members<T>())>; };

template <class T>
inline constexpr auto bound_members = bind_members<T>();

}  // namespace vertexlint::detail

#if VERTEXLINT_DETAIL_CAN_WALK
#pragma GCC diagnostic pop
#endif
