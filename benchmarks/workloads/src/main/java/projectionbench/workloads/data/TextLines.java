package projectionbench.workloads.data;

import static java.nio.charset.CodingErrorAction.REPLACE;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import projectionbench.workloads.measure.Refusal;

/** Reads a text file line by line, and refuses bytes that Spark would silently replace. */
public final class TextLines {
  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final Pattern BLANK = Pattern.compile("(?:[\\x00- ,]++|\"\")*+");

  /** Replaces bytes that cannot be decoded. UTF-16 that is read as UTF-8 contains it too. */
  private static final String NOT_TEXT = "\0";

  public final Path file;
  private final Charset charset;
  private final String encodingAdvice;

  /** {@code encodingAdvice} tells the user what to do if the file is not in {@code charset}. */
  public TextLines(Path file, Charset charset, String encodingAdvice) {
    this.file = file;
    this.charset = charset;
    this.encodingAdvice = encodingAdvice;
  }

  /** The lines of a file under {@code datasets/}. */
  public static List<String> ofDataset(String name) {
    try (InputStream bytes = TextLines.class.getResourceAsStream("/datasets/" + name)) {
      return IOUtils.readLines(bytes, StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Hands over each line of a user's UTF-8 file that is not blank, as {@link #forEach} does. */
  public static void forEachRecord(String file, Consumer<String> action) {
    AtomicBoolean empty = new AtomicBoolean(true);
    new TextLines(Paths.get(file), StandardCharsets.UTF_8, "Save the file as UTF-8")
        .forEach((line, number) -> {
          String record = record(line);
          if (!record.isEmpty()) {
            action.accept(record);
            empty.set(false);
          }
        });
    if (empty.get()) {
      throw Refusal.badInput(file + " is empty");
    }
  }

  /**
   * The line without a byte order mark, which files joined by {@code cat} have on any line. Empty
   * for a blank line, which a spreadsheet saves as commas and empty quotes.
   */
  public static String record(String line) {
    String text = line.startsWith(BYTE_ORDER_MARK) ? line.substring(1) : line;
    return BLANK.matcher(text).matches() ? "" : text;
  }

  /**
   * Hands over each line with its number. An {@link IllegalArgumentException} from {@code action}
   * becomes a bad-input {@link Refusal} that names the line.
   */
  public void forEach(ObjLongConsumer<String> action) {
    long number = 0;
    try (BufferedReader lines = open()) {
      String line;
      while ((line = lines.readLine()) != null) {
        number++;
        if (line.contains(NOT_TEXT)) {
          throw error(number, "not " + charset + " text. " + encodingAdvice);
        }
        action.accept(line, number);
      }
    } catch (IOException e) {
      throw Refusal.badInput("cannot read " + file + ": " + e);
    } catch (IllegalArgumentException e) {
      throw error(number, String.valueOf(e.getMessage()));
    }
  }

  public Refusal error(long line, String why) {
    return Refusal.badInput(file + ", line " + line + ": " + why);
  }

  /** The text after any byte order mark, unpacked by the file's extension as Spark would. */
  public BufferedReader open() throws IOException {
    CompressionCodec codec =
        new CompressionCodecFactory(new Configuration(false))
            .getCodec(new org.apache.hadoop.fs.Path(file.toUri()));
    InputStream bytes = Files.newInputStream(file);
    CharsetDecoder decoder =
        charset.newDecoder().onMalformedInput(REPLACE).onUnmappableCharacter(REPLACE);
    BufferedReader text =
        new BufferedReader(
            new InputStreamReader(
                codec == null ? bytes : codec.createInputStream(bytes),
                decoder.replaceWith(NOT_TEXT)));
    text.mark(1);
    if (text.read() != BYTE_ORDER_MARK.charAt(0)) {
      text.reset();
    }
    return text;
  }
}
