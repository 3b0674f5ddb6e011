package projectionbench.harness.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import projectionbench.harness.model.BadInput;

/** Reads a file that a person may have saved: UTF-8, or what its byte-order mark says. */
public final class UserText {
  private UserText() {}

  public static String read(Path file) {
    requireFile(file);
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setPath(file)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get()) {
      Charset charset =
          Charset.forName(Objects.requireNonNullElse(in.getBOMCharsetName(), UTF_8.name()));
      return charset.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes())).toString();
    } catch (CharacterCodingException e) {
      throw new BadInput(file + " is not UTF-8 text. Save it as UTF-8", e);
    } catch (IOException e) {
      throw new BadInput("cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  public static void requireFile(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new BadInput(file + (Files.exists(file) ? " is not a file" : " does not exist"));
    }
  }
}
