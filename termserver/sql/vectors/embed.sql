-- A phrase's vector, or null where the model knows none of its words.
create or replace function embed(phrase text, model text default null, terminology text default null)
returns vector
language plpgsql stable parallel safe as $$
begin
    return _embed(_model(release_id(terminology), model), _checked_length(phrase) collate "default");
end
$$;
