import { ApiError, request, token } from "../api.js";
import { card, checkbox, field, form, h } from "../elements.js";
import { phrases } from "../language.js";

const say = phrases({
  title: ["Sign in to the console", "Acceda a la consola"],
  token: ["Admin token", "Token de administración"],
  where: [
    "It is GROUNDWIRE_ADMIN_TOKEN or, if that is unset, is in the file that “groundwire serve” names as it starts.",
    "Es GROUNDWIRE_ADMIN_TOKEN o, si no está definido, está en el archivo que indica «groundwire serve» al arrancar.",
  ],
  stay: ["Stay signed in on this device", "Mantener la sesión en este dispositivo"],
  submit: ["Sign in", "Entrar"],
  wrong: ["That is not the admin token.", "Ese no es el token de administración."],
});

export function signInForm(onSignedIn) {
  async function signIn({ secret, stay }) {
    const bearer = secret.trim();
    // A header cannot carry anything else.
    if (!/^[ -~]+$/.test(bearer)) throw new ApiError(say.wrong, 401);
    await request("GET", "status", { bearer }).catch((error) => {
      throw error.isRefusal ? new ApiError(say.wrong, error.status) : error;
    });
    token.keep(bearer, Boolean(stay));
    onSignedIn();
  }
  const secret = h("input", { name: "secret", type: "password", required: true, autofocus: true, autocomplete: "current-password" });
  const submit = h("button", { class: "primary" }, say.submit);
  const fields = [field(say.token, secret, say.where), checkbox(say.stay, { name: "stay" }), submit];
  return card(null, h("h1", {}, say.title), form(signIn, fields));
}
