// A light lexer for MLIR text. It accepts anything, half-typed code included.

#ifndef MLIR_ASSIST_TRANSFORMS_SYNTAX_LEXER_H
#define MLIR_ASSIST_TRANSFORMS_SYNTAX_LEXER_H

#include "mlir/Support/LLVM.h"
#include "transforms/support/Text.h"
#include "llvm/ADT/SmallVector.h"

namespace mlir::assist {

/// Stands on both sides of a region's number, where text leaves the region out.
constexpr char kHoleMark = '\x01';

constexpr size_t kHugeLiteralBytes = 128 << 10;

constexpr llvm::StringLiteral kByteOrderMark = "\xEF\xBB\xBF";

struct Token {
  enum Kind {
    End,
    Comment,
    String,
    /// An identifier, a keyword or a number.
    Word,
    /// `%name`, `%name#1` or `%name #1`.
    Value,
    /// `#name` or `!name`: an alias, or a dialect's attribute or type.
    Alias,
    Symbol,
    Label,
    Hole,
    Punctuation,
    /// A whole `dense<...>` of at least `kHugeLiteralBytes`.
    Literal,
    /// White space, or a byte order mark. The lexer passes over it.
    Blank,
  };

  Kind kind = End;
  StringRef text;
  size_t begin = 0;

  size_t end() const { return begin + text.size(); }
  TextRange range() const { return {begin, end()}; }
  bool is(StringRef spelling) const { return text == spelling; }
  /// For a value: `%name`, without the number of the result.
  StringRef group() const { return text.split('#').first.rtrim(); }
  /// The name in `@name`, `@"name"` or `"name"`, with its escapes as they are.
  StringRef unquoted() const {
    return text.drop_front(kind == Symbol).trim('"');
  }
  /// An identifier or a keyword.
  bool isName() const;
  /// A string or a quoted symbol that lacks its closing quote.
  bool isOpenString() const;
  bool opens() const { return is("(") || is("[") || is("{"); }
  bool closes() const { return is(")") || is("]") || is("}"); }
  explicit operator bool() const { return kind != End; }
};

/// The first token or comment at or after `offset`.
Token lexAt(StringRef text, size_t offset);

/// The same, passing over comments.
Token lexCodeAt(StringRef text, size_t offset);

/// The dialect of `acme.op`, `"acme.op"`, `#acme.attr`, `!acme<...>` and the
/// like. Empty for other tokens.
StringRef dialectOf(StringRef text, Token token);

/// The bytes that the inside of a string stands for.
std::string unescaped(StringRef name);

SmallVector<StringRef> commentsIn(StringRef text);

inline bool hasLineBreak(StringRef text) {
  return text.contains('\n') || text.contains('\r');
}

} // namespace mlir::assist

#endif
