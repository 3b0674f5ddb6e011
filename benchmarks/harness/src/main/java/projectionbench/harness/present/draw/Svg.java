package projectionbench.harness.present.draw;

import java.awt.Dimension;
import java.awt.Graphics2D;
import java.io.StringWriter;
import java.util.function.Consumer;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Records a drawing as SVG in which text stays text. */
final class Svg {
  private Svg() {}

  // Batik shares its number formats between threads.
  static synchronized String of(String title, int width, int height, Consumer<Graphics2D> drawing) {
    Document document = newDocument();
    SVGGeneratorContext context = SVGGeneratorContext.createDefault(document);
    context.setComment(null);
    context.setPrecision(3);
    SVGGraphics2D graphics =
        new SVGGraphics2D(context, false) {
          {
            // Batik measures text on this separate surface.
            fmg.addRenderingHints(Theme.TEXT_HINTS);
          }
        };
    graphics.setSVGCanvasSize(new Dimension(width, height));
    drawing.accept(graphics);

    Element root = graphics.getRoot();
    root.setAttribute("viewBox", "0 0 " + width + " " + height);
    Element name = document.createElementNS(root.getNamespaceURI(), "title");
    name.setTextContent(title);
    root.insertBefore(name, root.getFirstChild());
    // Batik names the one font that Java used, which the reader may lack.
    root.setAttribute("font-family", Theme.SVG_FONTS);
    NodeList elements = root.getElementsByTagName("*");
    for (int i = 0; i < elements.getLength(); i++) {
      ((Element) elements.item(i)).removeAttribute("font-family");
    }
    StringWriter text = new StringWriter();
    try {
      // Batik's own writer would add a DOCTYPE that makes XML parsers go to the network.
      TransformerFactory.newDefaultInstance()
          .newTransformer()
          .transform(new DOMSource(root), new StreamResult(text));
    } catch (TransformerException e) {
      throw new IllegalStateException(e);
    }
    return text + "\n";
  }

  private static Document newDocument() {
    try {
      return DocumentBuilderFactory.newDefaultNSInstance().newDocumentBuilder().newDocument();
    } catch (ParserConfigurationException e) {
      throw new IllegalStateException(e);
    }
  }
}
