import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

export default defineConfig({
  plugins: [
    react(),
    // The service worker keeps the app's files. The data is ifnewer's to keep.
    VitePWA({
      registerType: 'autoUpdate',
      workbox: { globPatterns: ['**/*.{html,js,css}'], inlineWorkboxRuntime: true },
      manifest: {
        name: 'Field notes',
        short_name: 'Field notes',
        description: 'Notes on airports that work offline',
        theme_color: '#0d1b2a',
        background_color: '#0d1b2a',
        icons: [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }],
      },
    }),
  ],
});
