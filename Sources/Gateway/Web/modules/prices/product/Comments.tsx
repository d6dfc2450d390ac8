import type { Product, ProductComment } from "api-types";
import {
  Avatar,
  api,
  Button,
  confirmAction,
  Empty,
  Form,
  formatAgo,
  Notice,
  PagedList,
  signInPath,
  TextArea,
  t,
  usePaged,
  useUser,
} from "kit";
import { useState } from "react";

function Comment({ comment }: { comment: ProductComment }) {
  const { id, text, username, isMine } = comment;
  const [isEditing, setEditing] = useState(false);
  const isAdmin = useUser()?.isAdmin;
  const remove = async () => {
    if (
      await confirmAction({
        title: t("Delete this comment?", "Eliminare questo commento?"),
        action: t("Delete", "Elimina"),
      })
    )
      await api("DELETE /comments/{id}", { id });
  };
  return (
    <li className="row prices-comment">
      <div className="cluster">
        <Avatar src={comment.avatar} name={username} />
        <span className="row-text">
          <span className="row-title">{username ?? t("Deleted account", "Account eliminato")}</span>
          <span className="row-detail">
            {formatAgo(comment.createdAt)}
            {comment.editedAt && ` · ${t("edited", "modificato")}`}
          </span>
        </span>
        {isMine && (
          <Button
            small
            icon="pencil"
            label={t("Edit", "Modifica")}
            pressed={isEditing}
            onClick={() => setEditing(!isEditing)}
          />
        )}
        {(isMine || isAdmin) && <Button small icon="trash" label={t("Delete", "Elimina")} onClick={remove} />}
      </div>
      {isEditing ? (
        <Form
          submit={t("Save", "Salva")}
          onSubmit={(values) => api("PATCH /comments/{id}", { id, body: { text: values.text("text") } })}
          onDone={() => setEditing(false)}
        >
          <TextArea
            name="text"
            hideLabel
            label={t("Your comment", "Il tuo commento")}
            defaultValue={text}
            required
            autoFocus
          />
        </Form>
      ) : (
        <p className="prose">{text}</p>
      )}
    </li>
  );
}

export function Comments({ product: { id, isListed } }: { product: Product }) {
  const comments = usePaged("GET /products/{id}/comments", isListed && { id });
  const user = useUser();
  const label = t("Write a comment", "Scrivi un commento");
  if (!isListed)
    return (
      <Notice icon="lock">
        {t(
          "Comments are public, and this product is private.",
          "I commenti sono pubblici e questo prodotto è privato.",
        )}
      </Notice>
    );
  return (
    <>
      {user ? (
        <Form
          inline
          reset
          submit={t("Post", "Pubblica")}
          onSubmit={(values) => api("POST /products/{id}/comments", { id, body: { text: values.text("text") } })}
        >
          <TextArea name="text" rows={1} hideLabel label={label} placeholder={label} required />
        </Form>
      ) : (
        <Button to={signInPath()}>{t("Sign in to comment", "Accedi per commentare")}</Button>
      )}
      <PagedList query={comments} empty={<Empty icon="chat" title={t("No comments yet", "Ancora nessun commento")} />}>
        {(comment) => <Comment key={comment.id} comment={comment} />}
      </PagedList>
    </>
  );
}
