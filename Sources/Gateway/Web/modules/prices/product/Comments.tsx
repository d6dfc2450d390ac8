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
  tAs,
  usePaged,
  useUser,
} from "kit";
import { useState } from "react";

function Comment({ comment }: { comment: ProductComment }) {
  const { id, text, username, isMine } = comment;
  const [isEditing, setEditing] = useState(false);
  const isAdmin = useUser()?.isAdmin;

  const remove = async () => {
    const isConfirmed = await confirmAction({
      title: t("Delete this comment?"),
      action: t("Delete"),
    });
    if (isConfirmed) await api("DELETE /comments/{id}", { id });
  };

  return (
    <li className="row prices-comment">
      <div className="cluster">
        <Avatar src={comment.avatar} name={username} />
        <span className="row-text">
          <span className="row-title">{username ?? t("Deleted account")}</span>
          <span className="row-detail">
            {formatAgo(comment.createdAt)}
            {comment.editedAt && ` · ${t("edited")}`}
          </span>
        </span>
        {isMine && (
          <Button
            small
            icon="pencil"
            label={t("Edit")}
            pressed={isEditing}
            onClick={() => setEditing(!isEditing)}
          />
        )}
        {(isMine || isAdmin) && <Button small icon="trash" label={t("Delete")} onClick={remove} />}
      </div>
      {isEditing ? (
        <Form
          submit={t("Save")}
          onSubmit={(values) =>
            api("PATCH /comments/{id}", { id, body: { text: values.text("text") } })
          }
          onDone={() => setEditing(false)}
        >
          <TextArea
            name="text"
            hideLabel
            label={t("Your comment")}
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
  const label = t("Write a comment");
  if (!isListed) {
    return <Notice icon="lock">{t("Comments are public, and this product is private.")}</Notice>;
  }

  return (
    <>
      {user ? (
        <Form
          inline
          reset
          submit={tAs("a comment", "Post")}
          onSubmit={(values) =>
            api("POST /products/{id}/comments", { id, body: { text: values.text("text") } })
          }
        >
          <TextArea name="text" rows={1} hideLabel label={label} placeholder={label} required />
        </Form>
      ) : (
        <Button to={signInPath()}>{t("Sign in to comment")}</Button>
      )}
      <PagedList query={comments} empty={<Empty icon="chat" title={t("No comments yet")} />}>
        {(comment) => <Comment key={comment.id} comment={comment} />}
      </PagedList>
    </>
  );
}
