package projectionbench.harness.input;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;
import projectionbench.harness.io.UserText;
import projectionbench.harness.model.BadInput;

/**
 * A place in a user's YAML file. Scalars stay as typed, so that {@code no} or {@code 1.10} keep
 * their meaning, and every error names its line.
 */
record YamlNode(String file, Node node) {
  static final int MAX_MEGABYTES = 8;

  private static final int MAX_VALUE_LENGTH = 1_000_000;
  private static final String TOO_LONG = "a value is longer than the limit of 1,000,000 characters";

  static YamlNode read(Path file) {
    if (file.toFile().length() > MAX_MEGABYTES << 20) {
      throw new BadInput(file + " is larger than the limit of " + MAX_MEGABYTES + " MB");
    }
    return parse(file.toString(), UserText.read(file));
  }

  static YamlNode parse(String file, String text) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(MAX_MEGABYTES << 20);
    options.setMergeOnCompose(true);
    // An alias shares its node, and nothing here walks the whole tree.
    options.setMaxAliasesForCollections(Integer.MAX_VALUE);
    List<Node> documents = new ArrayList<>();
    try {
      Composer composer = composer(file, text, options);
      while (composer.checkNode()) {
        documents.add(composer.getNode());
      }
    } catch (YAMLException e) {
      throw new BadInput(file + " is not valid YAML: " + e.getMessage() + invisibleCause(text), e);
    }
    documents.removeIf(document -> document.getTag().equals(Tag.NULL));
    if (documents.size() != 1) {
      throw new BadInput(file + (documents.isEmpty() ? " is empty" : " holds several documents"));
    }
    return new YamlNode(file, documents.get(0));
  }

  private static Composer composer(String file, String text, LoaderOptions options) {
    return new Composer(new ParserImpl(limited(file, text), options), new Resolver(), options) {
      // Called for each mapping that is merged. SnakeYAML would merge a cycle forever.
      @Override
      protected MappingNode asMappingNode(Node merged) {
        if (merged.isTwoStepsConstruction()) {
          throw new YamlNode(file, merged).error("this mapping is merged into itself");
        }
        return super.asMappingNode(merged);
      }
    };
  }

  /** SnakeYAML's time grows with the square of a word's length, so this stops it early. */
  private static StreamReader limited(String file, String text) {
    return new StreamReader(text) {
      @Override
      public int peek(int ahead) {
        if (ahead > MAX_VALUE_LENGTH) {
          throw error(file, getLine() + 1, TOO_LONG);
        }
        return super.peek(ahead);
      }
    };
  }

  /** Points to a no-break space, as in text from a web page. The parser reports a later line. */
  private static String invisibleCause(String text) {
    int at = text.indexOf('\u00A0');
    return at < 0
        ? ""
        : "Line "
            + text.substring(0, at + 1).lines().count()
            + " has a no-break space. Replace it with a plain one.";
  }

  int line() {
    return node.getStartMark().getLine() + 1;
  }

  BadInput error(String why) {
    return error(file, line(), why);
  }

  private static BadInput error(String file, int line, String why) {
    return new BadInput(file + ", line " + line + ": " + why);
  }

  boolean isMapping() {
    return node instanceof MappingNode;
  }

  boolean isQuoted() {
    return node instanceof ScalarNode scalar && !scalar.isPlain();
  }

  String text() {
    if (!(node instanceof ScalarNode scalar)) {
      throw error("expected one value. Quote text that holds { [ or a colon");
    }
    if (scalar.getValue().length() > MAX_VALUE_LENGTH) {
      throw error(TOO_LONG);
    }
    // An expression such as `! flag` would otherwise silently lose its first word.
    if (scalar.isPlain()
        && node.getStartMark().getBuffer()[node.getStartMark().getPointer()] == '!') {
      throw error("YAML reads a leading ! as a tag. Quote the value");
    }
    return scalar.getValue();
  }

  /** The text as {@code reader} understands it, with this line added to its error. */
  <T> T as(Function<String, T> reader) {
    String text = text();
    try {
      return reader.apply(text);
    } catch (BadInput e) {
      throw error(String.valueOf(e.getMessage()));
    }
  }

  /** A list, or a single value as a list of one. */
  List<YamlNode> items() {
    if (!(node instanceof SequenceNode sequence)) {
      return List.of(this);
    }
    if (sequence.getValue().isEmpty()) {
      throw error("the list is empty");
    }
    return sequence.getValue().stream().map(item -> new YamlNode(file, item)).toList();
  }

  Map<String, YamlNode> fields() {
    if (!(node instanceof MappingNode mapping)) {
      throw error("expected keys with values, such as 'key: value'");
    }
    Map<String, YamlNode> fields = new LinkedHashMap<>();
    for (NodeTuple tuple : mapping.getValue()) {
      YamlNode key = new YamlNode(file, tuple.getKeyNode());
      if (fields.put(key.text(), new YamlNode(file, tuple.getValueNode())) != null) {
        throw key.error("'" + key.text() + "' is given twice");
      }
    }
    return fields;
  }

  /**
   * Refuses any other key, so that a typo is never ignored. A key that starts with {@code x-} only
   * holds anchors.
   */
  YamlNode only(String... keys) {
    fields()
        .forEach((key, value) -> {
          if (!List.of(keys).contains(key) && !key.startsWith("x-")) {
            if (value.node.getAnchor() != null) {
              throw value.error(
                  "unknown key '%s'. If it only holds an anchor, name it 'x-%s'"
                      .formatted(key, key));
            }
            throw value.error(
                value.node.getTag().equals(Tag.NULL)
                    ? "unexpected '" + key + "'. Inside { }, quote text that holds a comma"
                    : String.valueOf(BadInput.unknown("key", key, List.of(keys)).getMessage()));
          }
        });
    return this;
  }

  Optional<YamlNode> find(String key) {
    return Optional.ofNullable(fields().get(key));
  }

  YamlNode get(String key) {
    return find(key).orElseThrow(() -> error("'" + key + "' is missing"));
  }
}
