import { type EndpointSettings, PROVIDERS } from "@/lib/providers/endpoint";

type Kind = { label: string; example: string; hint: string; keyHint?: string; start: Partial<EndpointSettings> };

const TEXTRACT_URL = "https://textract.us-east-1.amazonaws.com";

/** What an admin chooses between, by transport, with what the form then starts from. */
export const KINDS: Record<EndpointSettings["transport"], Kind> = {
  responses: {
    label: "OpenAI",
    example: PROVIDERS.openai.url,
    hint: "For Azure, give its v1 address, and the deployment's name as the model.",
    start: PROVIDERS.openai,
  },
  anthropic: { label: "Anthropic", example: PROVIDERS.anthropic.url, hint: "Without /v1.", start: PROVIDERS.anthropic },
  bedrock: {
    label: "Amazon Bedrock",
    example: PROVIDERS.bedrock.url,
    hint: "Put your region in the address. A model is named by its inference profile or its ID.",
    keyHint: "A Bedrock API key, or an access key as ID:SECRET or ID:SECRET:SESSION_TOKEN.",
    start: PROVIDERS.bedrock,
  },
  chat: {
    label: "Compatible server",
    example: "http://localhost:11434/v1",
    hint: "Anything that speaks Chat Completions: Ollama, llama.cpp, vLLM, OpenRouter, Gemini. It usually ends in /v1.",
    start: {},
  },
  textract: {
    label: "Amazon Textract",
    example: TEXTRACT_URL,
    hint: "Put your region in the address. It reads pages in place of local OCR, where a config says so.",
    keyHint: "An access key, as ID:SECRET or ID:SECRET:SESSION_TOKEN.",
    start: { name: "Amazon Textract", url: TEXTRACT_URL },
  },
  pipeline: {
    label: "Outside pipeline",
    example: "https://example.com/extract",
    hint: "A system of your own to tune. Each input is posted here, with the config's settings.",
    start: {},
  },
};
