// Shows a person only the controls that they may use, or that an owner's PIN can approve for them.
import { mayAsk } from "../shared/staff.js";

/** Hides each element, in the page and in its templates, whose `data-needs` names a permission that is lacking. */
export function hideForbidden() {
  const roots = [document, ...Array.from(document.querySelectorAll("template"), (template) => template.content)];
  for (const part of roots.flatMap((root) => Array.from(root.querySelectorAll("[data-needs]")))) {
    part.classList.toggle("forbidden", !mayAsk(part.getAttribute("data-needs") ?? ""));
  }
}
