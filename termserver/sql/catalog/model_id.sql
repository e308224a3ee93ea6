-- Names one training run. Keep it beside stored embeddings, and give it to `nearest`.
create or replace function model_id(model text default null, terminology text default null)
returns integer
language plpgsql stable parallel safe as $$
begin
    return (_model(release_id(terminology), model)).id;
end
$$;
