#include "common/packed_data.h"

namespace linkdoctor {
namespace {

// Seven bits a byte, lowest first; the top bit says that more follow.
void put_number(size_t number, std::string& bytes) {
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
  bytes += static_cast<char>(number);
}

size_t take_number(std::string_view& bytes) {
  size_t number = 0;
  for (int shift = 0;; shift += 7) {
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    number |= size_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return number;
  }
}

void put_text(std::string_view text, std::string& bytes) {
  put_number(text.size(), bytes);
  bytes += text;
}

std::string_view take_text(std::string_view& bytes) {
  const size_t size = take_number(bytes);
  const std::string_view text = bytes.substr(0, size);
  bytes.remove_prefix(size);
  return text;
}

void put_node(const DataNode& node, std::string& bytes) {
  put_number(static_cast<size_t>(node.type), bytes);
  put_number(node.line, bytes);
  put_text(node.key, bytes);
  put_text(node.value, bytes);
  put_number(node.children.size(), bytes);
  for (const DataNode& child : node.children) put_node(child, bytes);
}

void take_node(std::string_view& bytes, std::string_view path, DataNode& node) {
  node.path = path;
  node.type = static_cast<DataNode::Type>(take_number(bytes));
  node.line = take_number(bytes);
  node.key = take_text(bytes);
  node.value = take_text(bytes);
  node.children.resize(take_number(bytes));
  for (DataNode& child : node.children) take_node(bytes, path, child);
}

}  // namespace

std::string pack(const DataNode& root) {
  std::string bytes;
  put_node(root, bytes);
  return bytes;
}

DataNode unpack(std::string_view bytes, std::string_view path) {
  DataNode root;
  take_node(bytes, path, root);
  return root;
}

}  // namespace linkdoctor
