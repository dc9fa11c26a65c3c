// Installs the service worker that opens a page when there is no network.

/** @typedef {{ createScriptURL: (url: string) => string }} ScriptPolicy */
/** @typedef {{ trustedTypes?: { createPolicy: (name: string, rules: ScriptPolicy) => ScriptPolicy } }} TrustedWindow */

/**
 * Browsers allow a service worker only over TLS and on loopback. Without one, the page needs the network to open.
 * @param {"/resorts" | "/counter"} page
 */
export function installWorker(page) {
  const workerURL = `${page}/worker.js`;
  // The content policy lets a script's address come only from a policy. This one gives no other address.
  const { trustedTypes } = /** @type {TrustedWindow} */ (window);
  const policy = trustedTypes?.createPolicy("worker", { createScriptURL: () => workerURL });
  const url = policy?.createScriptURL(workerURL) ?? workerURL;
  navigator.serviceWorker?.register(url, { scope: page }).catch(() => {});
}
