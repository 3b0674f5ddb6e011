package projectionbench.workloads.catalog;

import com.github.javaparser.StaticJavaParser;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithJavadoc;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads comments and code from the benchmarks' source, so the report shows what really ran. */
final class Sources {
  private static final String STRATEGIES = "projectionbench/workloads/strategies/";

  private final Path root;
  private final Map<Path, TypeDeclaration<?>> parsed = new HashMap<>();

  Sources(Path root) {
    this.root = root;
  }

  TypeDeclaration<?> of(Class<?> type) {
    return parse(root.resolve(type.getName().replace('.', '/') + ".java"));
  }

  static String comment(NodeWithJavadoc<?> node) {
    return node.getJavadoc()
        .map(javadoc -> javadoc.getDescription().toText())
        .orElseThrow(() -> new IllegalStateException("users need a Javadoc comment on " + node))
        .replaceAll("\\{@\\w+\\s+#?([^}]*)}", "$1")
        .replace("<p>", "")
        .replaceAll("\\s+", " ")
        .trim();
  }

  static String firstSentence(NodeWithJavadoc<?> node) {
    return comment(node).split("(?<=\\.) ", 2)[0];
  }

  /** A method, then those it calls in its own class, its workload's package or the strategies. */
  String code(MethodDeclaration method) {
    Set<String> found = new LinkedHashSet<>();
    collect(method, found);
    return found.stream().collect(Collectors.joining("\n\n"));
  }

  private void collect(MethodDeclaration method, Set<String> found) {
    String text = method.getTokenRange().map(Object::toString).orElse("");
    if (!found.add(text.replace("\n  ", "\n"))) {
      return;
    }
    for (MethodCallExpr call : method.findAll(MethodCallExpr.class)) {
      follow(method, call.getScope().map(Node::toString).orElse("this"), call.getName(), found);
    }
    for (MethodReferenceExpr reference : method.findAll(MethodReferenceExpr.class)) {
      follow(method, reference.getScope().toString(), reference.getIdentifier(), found);
    }
  }

  private void follow(MethodDeclaration from, String scope, Object name, Set<String> found) {
    TypeDeclaration<?> owner =
        (TypeDeclaration<?>) from.getParentNode().orElseThrow(IllegalStateException::new);
    if (!scope.equals("this") && !scope.equals(owner.getNameAsString())) {
      Path beside = owner.findCompilationUnit().get().getStorage().get().getDirectory();
      Optional<Path> file =
          Stream.of(beside, root.resolve(STRATEGIES))
              .filter(folder -> scope.matches("\\w+"))
              .map(folder -> folder.resolve(scope + ".java"))
              .filter(Files::exists)
              .findFirst();
      if (!file.isPresent()) {
        return;
      }
      owner = parse(file.get());
    }
    owner.getMethodsByName(name.toString()).stream()
        .filter(method -> method.getBody().isPresent())
        .forEach(method -> collect(method, found));
  }

  private TypeDeclaration<?> parse(Path file) {
    return parsed.computeIfAbsent(
        file,
        unread -> {
          try {
            return StaticJavaParser.parse(unread).getType(0);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }
}
