import { defineConfig } from "vite";

// The packages need no configuration. These headers make the page cross-origin isolated, in `vite` and in
// `vite preview`, which lets matrix products use threads. Without them the page trains on one.
export default defineConfig({
  server: {
    headers: { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" },
  },
});
