import { IfnewerError } from 'ifnewer';
import { createClient } from 'ifnewer/client';
import { IfnewerProvider } from 'ifnewer/react';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { mutators } from '../shared/model.js';
import { App } from './app.js';
import { Failure } from './failure.js';
import { user } from './user.js';
import './styles/index.css';

const client = createClient({ url: location.origin, user, token: () => user, mutators });

// A write rejects if the device cannot store it, as on a full disk.
addEventListener('unhandledrejection', ({ reason }) => {
  if (reason instanceof IfnewerError && reason.code === 'storage') alert(reason.message);
});

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <IfnewerProvider client={client}>
      <Failure>
        <App />
      </Failure>
    </IfnewerProvider>
  </StrictMode>,
);
