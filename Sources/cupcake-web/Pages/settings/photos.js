// Shrinks a photo, uploads it, and shows it. Only its pixels are copied, so its location and other details stay behind.
import { call, path as url } from "../shared/api.js";
import { sentence } from "../shared/view.js";
import { fieldName } from "./documents.js";
import { get, redraw, set, state } from "./draft.js";
import { button, make } from "./elements.js";
import { showFaults } from "./fields.js";

/** @typedef {import("./documents.js").Path} Path */
/** @typedef {{side: number, bytes: number, keepsTransparency?: boolean}} Size The most that it may have. */

/** @type {Promise<unknown>} Saving waits for this, so that a photo that was just chosen is not left out. */
export let uploads = Promise.resolve();

/**
 * @param {ImageBitmap | HTMLCanvasElement} source
 * @param {number} side
 * @param {string} [background]
 */
function scaled(source, side, background) {
  const scale = Math.min(1, side / Math.max(source.width, source.height));
  const [width, height] = [source.width, source.height].map((length) => Math.max(1, Math.round(length * scale)));
  const canvas = make("canvas", { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = background ?? "transparent";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(source, 0, 0, width, height);
  return canvas;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} type
 * @param {number} [quality]
 * @returns {Promise<Blob>}
 */
const encoded = (canvas, type, quality) =>
  new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("no picture"))), type, quality),
  );

/**
 * @param {Blob} file
 * @param {Size} size
 */
async function shrunk(file, { side, bytes, keepsTransparency }) {
  // This turns the photo as its EXIF data says.
  const original = await createImageBitmap(file);
  // Some browsers skip pixels when they shrink by more than half at once.
  const large = scaled(scaled(original, side * 4), side * 2);
  original.close();
  // Safari cannot write WebP, and gives PNG instead.
  const writesWebP = (await encoded(scaled(large, 1), "image/webp")).type === "image/webp";
  const type = writesWebP ? "image/webp" : keepsTransparency ? "image/png" : "image/jpeg";
  for (let length = side; ; length *= 0.85) {
    const canvas = scaled(large, length, type === "image/jpeg" ? "white" : undefined);
    for (const quality of [0.8, 0.7, 0.6, 0.5]) {
      const blob = await encoded(canvas, type, quality);
      if (blob.size <= bytes) return blob;
    }
  }
}

/**
 * @param {Path} path
 * @param {File} file
 * @param {Size} size
 */
async function upload(path, file, size) {
  const owner = () => get(path.slice(0, -1));
  const chosenFor = owner();
  try {
    const blob = await shrunk(file, size).catch(() => {
      throw new Error("this browser cannot read that file as a picture. Choose a JPEG, PNG or WebP");
    });
    const data = btoa(String.fromCharCode(...new Uint8Array(await blob.arrayBuffer())));
    const { image } = await call("POST", "/api/images", /** @type {any} */ ({ body: { data } }));
    if (owner() !== chosenFor) throw new Error("the menu changed while the picture was being added. Choose it again");
    set(path, image);
  } catch (error) {
    state.faults.set(fieldName(path), sentence(/** @type {Error} */ (error).message));
    showFaults();
  }
}

/**
 * @param {string} id
 * @param {string} alt
 */
export const picture = (id, alt = "") => make("img", { src: url`/api/images/${id}`, alt, loading: "lazy" });

/**
 * @param {Path} path
 * @param {string} noun
 * @param {Size} size
 * @returns {HTMLElement}
 */
function chooser(path, noun, size) {
  const [id, name] = [get(path), fieldName(path)];
  const caption = make("span", { "aria-live": "polite" }, `${id ? "Change the" : "Choose a"} ${noun}`);
  const input = make("input", { type: "file", accept: "image/*", name });
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    if (!file) return;
    caption.textContent = "Adding…";
    uploads = uploads.then(() => upload(path, file, size));
    await uploads;
    // Only this control is drawn again, since the owner may be typing in another by now.
    const shown = document.getElementsByName(name)[0];
    const [hadFocus, fresh] = [shown === document.activeElement, chooser(path, noun, size)];
    shown?.closest(".photo")?.replaceWith(fresh);
    if (hadFocus) fresh.querySelector("input")?.focus();
  });
  const remove = button("Remove", () => (set(path, undefined), redraw()), { "aria-label": `Remove the ${noun}` });
  const choose = make("label", { class: "button chooser" }, caption, input);
  return make("div", { class: "buttons photo" }, id && picture(id, `The ${noun}`), choose, id && remove);
}

/**
 * @param {Size} size
 * @returns {import("./definitions.js").Kind}
 */
export const photo = (size) => ({
  isGroup: true,
  words: () => "added",
  faults: { unknown_value: "The shop no longer has this picture. Choose it again." },
  control: (path, { label }) => chooser(path, label.toLowerCase(), size),
});
