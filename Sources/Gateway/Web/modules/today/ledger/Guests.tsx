import type { Friend } from "api-types";
import {
  Avatar,
  api,
  Button,
  Field,
  Form,
  List,
  largestPage,
  Row,
  Section,
  Sheet,
  t,
  useQuery,
} from "kit";
import { useState } from "react";
import { History } from "./History";

export function useGuests(): Friend[] {
  const people =
    useQuery("GET /ledger/people", { query: { limit: largestPage } }).data?.items ?? [];
  return people.filter((person) => person.isGuest);
}

export function AddGuest() {
  const label = t("Someone without an account");
  return (
    <Form
      inline
      reset
      submit={t("Add")}
      onSubmit={(values) => api("POST /ledger/guests", { body: { name: values.text("name") } })}
    >
      <Field name="name" hideLabel label={label} placeholder={label} maxLength={100} required />
    </Form>
  );
}

function GuestSheet({ guest: { id, name }, onClose }: { guest: Friend; onClose(): void }) {
  const remove = () => api("DELETE /ledger/guests/{id}", { id }).then(onClose);
  return (
    <Sheet title={name} onClose={onClose}>
      <Form
        submit={t("Save")}
        actions={<Button onClick={remove}>{t("Remove")}</Button>}
        onSubmit={(values) =>
          api("PUT /ledger/guests/{id}", { id, body: { name: values.text("name") } })
        }
        onDone={onClose}
      >
        <Field name="name" label={t("Name")} defaultValue={name} maxLength={100} required />
      </Form>
      <History guestId={id} />
    </Sheet>
  );
}

export function Guests() {
  const guests = useGuests();
  const [open, setOpen] = useState<Friend>();
  return (
    <Section title={t("Guests")}>
      <AddGuest />
      {guests.length > 0 && (
        <List>
          {guests.map((guest) => (
            <Row
              key={guest.id}
              leading={<Avatar name={guest.name} />}
              title={guest.name}
              onClick={() => setOpen(guest)}
            />
          ))}
        </List>
      )}
      {open && <GuestSheet guest={open} onClose={() => setOpen(undefined)} />}
    </Section>
  );
}
