import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

const CLIENT = { client_id: "doctune", client_secret: "a secret: with + signs" };

/** Its own page, since the one that oidc-provider comes with loads a font from elsewhere. */
async function askWhoItIs(provider, request, response) {
  if (request.method === "GET") {
    response.setHeader("content-type", "text/html");
    return response.end('<form method="post"><input name="login" aria-label="Login"><button>Allow</button></form>');
  }
  const accountId = new URLSearchParams(await text(request)).get("login");
  const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
  grant.addOIDCScope("openid email profile");
  await provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
}

/** A certified OpenID Connect provider on loopback, for the DocTune at `url`. `people` holds claims by subject. */
export async function startIdentityProvider(url: string, people: Record<string, object>) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const provider = new Provider(issuer, {
    clients: [{ ...CLIENT, redirect_uris: [`${url}/api/account/sso/callback`] }],
    claims: { email: ["email", "email_verified"], profile: ["name"] },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...people[sub] }) }),
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    ttl: { Interaction: 600, Session: 600, Grant: 600, AccessToken: 600, IdToken: 600 },
  });
  const handle = provider.callback();
  const state = { isDown: false };
  server.on("request", (request, response) => {
    if (state.isDown) return response.writeHead(503).end();
    return request.url.startsWith("/interaction/")
      ? askWhoItIs(provider, request, response)
      : handle(request, response);
  });
  const env = {
    DOCTUNE_OIDC_ISSUER: issuer,
    DOCTUNE_OIDC_CLIENT_ID: CLIENT.client_id,
    DOCTUNE_OIDC_CLIENT_SECRET: CLIENT.client_secret,
  };
  return { env, state, close: () => server.close().closeAllConnections() };
}
